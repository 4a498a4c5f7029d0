#pragma once

#include <string>

#include "cli/commands.h"

namespace rewright::cli {

std::string program_help();
std::string command_help(const Command& command);

}  // namespace rewright::cli

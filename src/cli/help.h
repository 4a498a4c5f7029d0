#pragma once

#include <string>

#include "cli/commands.h"

namespace rewright::cli {

std::string_view program_version();
std::string program_help();
std::string command_help(const Command& command);
/// In roff.
std::string man_page();

}  // namespace rewright::cli

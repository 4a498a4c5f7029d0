#pragma once

#include <string>

// Scripts for shells, made from the tables of commands and options.
namespace rewright::cli {

std::string bash_completions();
std::string zsh_completions();
std::string fish_completions();

}  // namespace rewright::cli

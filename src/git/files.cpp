#include "git/files.h"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace rewright::git {

std::string read_if_present(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return {};
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::string resolved_path(const std::string& path) {
  std::error_code error;
  return std::filesystem::canonical(path, error);
}

bool is_present(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(std::filesystem::symlink_status(path, error));
}

}  // namespace rewright::git

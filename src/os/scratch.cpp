#include "rewright/os/scratch.h"

#include <cassert>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "rewright/text/error.h"
#include "rewright/text/path.h"

namespace rewright::os {
namespace {

[[noreturn]] void fail_in_scratch(const std::string& path) {
  fail("cannot write {}: {}\n  help: set TMPDIR to a folder with room", path,
       std::generic_category().message(errno));
}

}  // namespace

Scratch::Scratch() {
  const char* chosen = std::getenv("TMPDIR");
  path_ = join_path(chosen != nullptr && chosen[0] == '/' ? chosen : "/tmp", "rewright-XXXXXX");
  if (mkdtemp(path_.data()) == nullptr) fail_in_scratch(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view content) const {
  assert(!leaves_root(normalize_path(name)));
  std::string file = join_path(path_, name);
  std::error_code ignored;
  std::filesystem::create_directories(parent_path(file), ignored);
  // Truncating a file makes some file systems wait for the disk.
  std::filesystem::remove(file, ignored);
  std::ofstream out(file, std::ios::binary);
  if (!(out << content).flush()) fail_in_scratch(file);
  return file;
}

}  // namespace rewright::os

#include "tree/named_path.h"

#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "tree/system.h"

namespace rewright::tree {
namespace {

[[noreturn]] void fail_to_locate(const std::string& path) {
  const std::string cause = last_system_error();
  fail("cannot open {}: {}; paths are relative to the current directory",
       path.empty() ? "an empty path" : path, cause);
}

}  // namespace

std::vector<NamedPath> locate(const std::vector<std::string>& paths) {
  std::vector<NamedPath> located;
  // A long list of files has few directories, and resolving one costs a call for each level.
  std::string last_directory;
  std::optional<std::string> resolved;
  for (const std::string& path : paths) {
    const Kind kind = kind_at(path);
    if (kind == Kind::missing) fail_to_locate(path);
    const size_t name_begin = kind == Kind::directory ? path.size() : path.rfind('/') + 1;
    const std::string directory = name_begin == 0 ? "." : path.substr(0, name_begin);
    if (directory != last_directory) resolved = real_path(directory);
    if (!resolved) fail_to_locate(path);
    last_directory = directory;
    located.push_back(
        {kind == Kind::directory ? *resolved : join_path(*resolved, path.substr(name_begin)),
         kind});
  }
  return located;
}

}  // namespace rewright::tree

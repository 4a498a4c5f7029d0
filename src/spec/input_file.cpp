#include "rewright/spec/input_file.h"

#include <glob.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/error.h"
#include "rewright/text/glob.h"
#include "rewright/text/path.h"

namespace rewright::spec {
namespace {

std::string read_input_bytes(const std::string& path, std::string_view what) {
  constexpr size_t largest = size_t{64} << 20;
  const auto refuse_unreadable = [&] {
    fail("{}: cannot read the {}: {}\n  help: check the path and its permissions", path, what,
         std::strerror(errno));
  };
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0) refuse_unreadable();

  std::string bytes;
  // A pipe has no size, so the buffer grows until a read comes up short.
  for (size_t room = static_cast<size_t>(status.st_size) + 1; room <= largest + 1;
       room = std::min(room * 2 + 4096, std::max(room, largest) + 1)) {
    const size_t filled = bytes.size();
    bytes.resize(room);
    bytes.resize(filled + std::fread(bytes.data() + filled, 1, room - filled, file.get()));
    if (std::ferror(file.get()) != 0) refuse_unreadable();
    if (bytes.size() < room) return bytes;
  }
  fail("{}: the {} is larger than 64 MiB\n  help: split it into several", path, what);
}

}  // namespace

std::shared_ptr<const Source> read_input_file(const std::string& path, std::string_view what) {
  auto source = std::make_shared<Source>(Source{path, read_input_bytes(path, what)});
  const DecodedText decoded(source->text);
  // Bytes that are not UTF-8 stay, for the reader to point at.
  if (decoded.text().data() != source->text.data()) {
    source->text = decoded.for_display(decoded.text());
  }
  return source;
}

std::vector<std::string> python_prefixes() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  std::vector<std::string> prefixes;
  for (const std::string_view directory : split(variable("PATH"), ':')) {
    const std::string program = join_path(directory, "codespell");
    std::error_code error;
    if (!std::filesystem::exists(program, error)) continue;
    // pipx and uv link to a program in an environment of its own.
    prefixes.push_back(std::filesystem::canonical(program, error).parent_path().parent_path());
  }
  prefixes.insert(prefixes.end(), {join_path(variable("HOME"), ".local"), "/usr/local", "/usr"});
  return prefixes;
}

std::string find_codespell_dictionary(const std::vector<std::string>& prefixes) {
  for (const std::string& prefix : prefixes) {
    const std::string pattern =
        escape_glob(prefix) + "/lib/python3*/*-packages/codespell_lib/data/dictionary.txt";
    glob_t found{};
    const bool exists = glob(pattern.c_str(), 0, nullptr, &found) == 0;
    std::string path = exists ? found.gl_pathv[found.gl_pathc - 1] : "";
    globfree(&found);
    if (exists) return path;
  }
  return {};
}

}  // namespace rewright::spec

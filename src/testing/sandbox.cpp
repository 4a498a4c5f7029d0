#include "testing/sandbox.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace rewright::testing {
namespace fs = std::filesystem;

namespace {

// Taken from the running program, so that objects hold no path and a compiler cache can share them.
fs::path build_directory() { return fs::read_symlink("/proc/self/exe").parent_path(); }

}  // namespace

std::string source_directory() { return read_file(build_directory() / "source_directory"); }

std::string read_file(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + path);
  std::ostringstream content;
  content << in.rdbuf();
  return content.str();
}

void write_file(const std::string& path, std::string_view content) {
  fs::create_directories(fs::path(path).parent_path());
  std::ofstream out(path, std::ios::binary);
  if (!(out << content).flush()) throw std::runtime_error("cannot write " + path);
}

std::string shell_quote(std::string_view word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

Sandbox::Sandbox(const Files& files)
    : top_(fs::canonical(fs::temp_directory_path()) / "rewright-test-XXXXXX") {
  if (mkdtemp(top_.data()) == nullptr) throw std::runtime_error("cannot create " + top_);
  fs::create_directory(root());
  fs::create_directory(scratch());
  for (const auto& [path, content] : files) write(path, content);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(top_, ignored);
}

void Sandbox::write(const std::string& path, std::string_view content) const {
  write_file(root() + "/" + path, content);
}

std::string Sandbox::read(const std::string& path) const { return read_file(root() + "/" + path); }

Files Sandbox::snapshot() const {
  Files files;
  for (auto entry = fs::recursive_directory_iterator(root()); entry != end(entry); ++entry) {
    if (entry->path().filename() == ".git") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && !entry->is_symlink()) {
      files[entry->path().lexically_relative(root())] = read_file(entry->path());
    }
  }
  return files;
}

Outcome Sandbox::run(const std::string& command) const {
  const std::string line = fmt::format(
      "cd {0}/tree && env -u NO_COLOR PATH={1}:\"$PATH\" TMP={0}/tmp XDG_STATE_HOME={0}/state "
      "XDG_CONFIG_HOME={0}/config GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 "
      "PYTHONDONTWRITEBYTECODE=1 bash -o pipefail -c {2} </dev/null >{0}/out 2>{0}/err",
      shell_quote(top_), shell_quote(build_directory().string()), shell_quote(command));
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(top_ + "/out"), read_file(top_ + "/err")};
}

std::string Sandbox::must_run(const std::string& command) const {
  Outcome outcome = run(command);
  if (outcome.status != 0) {
    throw std::runtime_error(
        fmt::format("exit {}: {}\n{}{}", outcome.status, command, outcome.out, outcome.err));
  }
  return std::move(outcome.out);
}

}  // namespace rewright::testing

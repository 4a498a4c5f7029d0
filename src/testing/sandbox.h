#pragma once

#include <map>
#include <string>
#include <string_view>

namespace rewright::testing {

/// Path to content.
using Files = std::map<std::string, std::string>;

struct Outcome {
  int status = 0;  ///< 128 plus the signal, for a command that was killed.
  std::string out;
  std::string err;
};

/// The checkout that the tests were built from.
std::string source_directory();
std::string read_file(const std::string& path);
void write_file(const std::string& path, std::string_view content);
std::string shell_quote(std::string_view word);

/// A temporary tree, with scratch space beside it, that goes away with this object.
class Sandbox {
 public:
  explicit Sandbox(const Files& files = {});
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  std::string root() const { return top_ + "/tree"; }
  std::string scratch() const { return top_ + "/tmp"; }

  void write(const std::string& path, std::string_view content) const;
  std::string read(const std::string& path) const;
  /// Every regular file outside `.git`.
  Files snapshot() const;

  /// Runs bash in the tree, with the built `rewright` on PATH, `$TMP` for scratch, and neither
  /// the user's git configuration nor their journals.
  Outcome run(const std::string& command) const;
  /// The same, but throws unless it succeeds. Returns standard output.
  std::string must_run(const std::string& command) const;

 private:
  std::string top_;
};

}  // namespace rewright::testing

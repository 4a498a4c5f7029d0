#pragma once

#include <fmt/format.h>

#include <array>
#include <new>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace rewright {

/// A failure that the user can act on. The message names the file, the cause and the way out.
/// It may quote users' text as it is: whoever prints it makes it safe for a terminal.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

/// Memory ran out during the work on one file. It is no Error, since no run may go on after it.
class OutOfMemory : public std::bad_alloc {
 public:
  explicit OutOfMemory(std::string_view path) { path.copy(path_.data(), path_.size() - 1); }
  const char* path() const { return path_.data(); }

 private:
  std::array<char, 512> path_{};  ///< Making this must not allocate.
};

/// Reading a file's syntax would take more than syntax::MemoryLimit allows. It is no Error, so that
/// it reaches the planner, which starts again without the file.
struct TooDense : std::runtime_error {
  explicit TooDense(std::set<std::string> known = {})
      : std::runtime_error("the run would take too much memory"), paths(std::move(known)) {}

  std::set<std::string> paths;  ///< On disk. The planner fills them in.
};

/// Does some work on a file, whose name then goes with any lack of memory.
template <typename Work>
decltype(auto) working_on(std::string_view path, Work work) {
  try {
    return work();
  } catch (const OutOfMemory&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw OutOfMemory(path);
  }
}

}  // namespace rewright

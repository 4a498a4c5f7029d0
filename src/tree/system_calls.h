#pragma once

#include <cerrno>
#include <string>
#include <string_view>

#include "rewright/tree/file_system.h"
#include "tree/system.h"

namespace rewright::tree {

/// What FileSystem is built on: hooked calls, and paths resolved beneath one directory.
class SystemCalls {
 public:
  /// A path as the `...at` calls take it.
  struct Place {
    Handle parent;  ///< Not open, with errno set, when it cannot be reached.
    std::string name;
  };

  SystemCalls(const std::string& directory, std::string shown_as, CallHook hook);

  /// Makes a call that gives a negative result and sets errno when it fails.
  template <typename Call>
  auto attempt(std::string_view name, std::string_view path, Call call) const -> decltype(call()) {
    if (const int fault = hook_ ? hook_(name, path) : 0) {
      errno = fault;
      return -1;
    }
    auto result = call();
    while (result < 0 && errno == EINTR) result = call();
    return result;
  }

  /// The same, but a failure is thrown as "cannot ACTION PATH".
  template <typename Call>
  auto require(std::string_view name, std::string_view action, std::string_view path,
               Call call) const {
    const auto result = attempt(name, path, call);
    if (result < 0) raise(action, path);
    return result;
  }

  /// Throws errno.
  [[noreturn]] void raise(std::string_view action, std::string_view path) const;

  /// Not open, with errno set, on failure. `mode` is for a file that it creates.
  Handle try_open(std::string_view path, int flags, unsigned mode = 0) const;
  Handle open(std::string_view path, int flags, std::string_view action, unsigned mode = 0) const;
  Place try_locate(std::string_view path) const;
  Place locate(std::string_view path, std::string_view action) const;

  int top() const { return top_.get(); }

 private:
  Handle open_step_by_step(std::string_view path, int flags, unsigned mode) const;

  std::string shown_as_;
  CallHook hook_;
  Handle top_;
};

}  // namespace rewright::tree

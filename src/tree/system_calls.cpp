#include "tree/system_calls.h"

#include <fcntl.h>
#include <unistd.h>

#include <system_error>

#include "rewright/text/path.h"
#include "tree/platform.h"

namespace rewright::tree {

SystemError::SystemError(std::string_view action, std::string_view path, int code)
    : Error(fmt::format("cannot {} {}: {}", action, path, std::generic_category().message(code))),
      code_(code) {}

std::string SystemError::reason() const { return std::generic_category().message(code_); }

SystemCalls::SystemCalls(const std::string& directory, std::string shown_as, CallHook hook)
    : shown_as_(std::move(shown_as)), hook_(std::move(hook)), top_(attempt("open", "", [&] {
        return ::open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
      })) {
  if (!top_) throw SystemError("open", directory, errno);
}

void SystemCalls::raise(std::string_view action, std::string_view path) const {
  const int code = errno;
  const std::string shown = join_path(shown_as_, path);
  throw SystemError(action, shown.empty() ? "the root" : shown, code);
}

Handle SystemCalls::try_open(std::string_view path, int flags, unsigned mode) const {
  const std::string whole(path.empty() ? "." : path);
  flags |= O_CLOEXEC | O_NOFOLLOW;
  Handle opened(attempt("openat2", path,
                        [&] { return platform::open_beneath(top(), whole.c_str(), flags, mode); }));
  // Other systems and old kernels lack the call, some containers forbid it, and it takes no path
  // over PATH_MAX.
  if (!opened && (errno == ENOSYS || errno == EPERM || errno == ENAMETOOLONG)) {
    return open_step_by_step(whole, flags, mode);
  }
  return opened;
}

Handle SystemCalls::open_step_by_step(std::string_view path, int flags, unsigned mode) const {
  Handle reached;
  for (size_t begin = 0;;) {
    const size_t slash = path.find('/', begin);
    const bool is_last = slash == std::string_view::npos;
    const std::string name(path.substr(begin, slash - begin));
    const int next = attempt("openat", path, [&] {
      if (name == "..") return errno = EXDEV, -1;
      return openat(reached ? reached.get() : top(), name.c_str(),
                    is_last ? flags : platform::lookup_flag | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC,
                    mode);
    });
    if (is_last || next < 0) return Handle(next);
    reached = Handle(next);
    begin = slash + 1;
  }
}

Handle SystemCalls::open(std::string_view path, int flags, std::string_view action,
                         unsigned mode) const {
  Handle opened = try_open(path, flags, mode);
  if (!opened) raise(action, path);
  return opened;
}

SystemCalls::Place SystemCalls::try_locate(std::string_view path) const {
  std::string name(path.empty() ? "." : file_name(path));
  return {try_open(parent_path(path), platform::lookup_flag | O_DIRECTORY), std::move(name)};
}

SystemCalls::Place SystemCalls::locate(std::string_view path, std::string_view action) const {
  Place place = try_locate(path);
  if (!place.parent) raise(action, path);
  return place;
}

}  // namespace rewright::tree

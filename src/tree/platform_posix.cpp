#ifdef REWRIGHT_POSIX

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <thread>

#include "tree/platform.h"

// zig's headers for macOS lack it.
#if defined(__APPLE__) && __has_include(<sys/xattr.h>)
#define REWRIGHT_APPLE_ATTRIBUTES
#include <sys/xattr.h>
#endif

namespace rewright::tree::platform {
namespace {

int failure(int code) {
  errno = code;
  return -1;
}

}  // namespace

#ifdef O_SEARCH
const int lookup_flag = O_SEARCH;
#else
const int lookup_flag = O_RDONLY;
#endif

int open_beneath(int /*directory*/, const char* /*path*/, int /*flags*/, unsigned /*mode*/) {
  return failure(ENOSYS);
}

int status(int file, struct stat& result) { return fstat(file, &result); }

void start_writing(int /*file*/) {}

const bool can_sync_file_system = false;

int sync_file_system(int file) {
  sync();
  return flush_drive(file);
}

void prefer_large_pages(void* /*start*/, size_t /*size*/) {}

unsigned usable_cores() { return std::thread::hardware_concurrency(); }
void start_on_another_core(std::thread& /*thread*/) {}

#ifdef __APPLE__

int rename_unless_taken(int from_directory, const char* from, int to_directory, const char* to) {
  const int result = renameatx_np(from_directory, from, to_directory, to, RENAME_EXCL);
  return result < 0 && errno == ENOTSUP ? failure(ENOSYS) : result;
}

timespec modification_time(const struct stat& status) { return status.st_mtimespec; }
timespec change_time(const struct stat& status) { return status.st_ctimespec; }

int flush_drive(int file) {
  return fcntl(file, F_FULLFSYNC) < 0 && errno != ENOTSUP && errno != EINVAL ? -1 : 0;
}

#else

int rename_unless_taken(int /*from_directory*/, const char* /*from*/, int /*to_directory*/,
                        const char* /*to*/) {
  return failure(ENOSYS);
}

timespec modification_time(const struct stat& status) { return status.st_mtim; }
timespec change_time(const struct stat& status) { return status.st_ctim; }

int flush_drive(int /*file*/) { return 0; }

#endif

#ifdef REWRIGHT_APPLE_ATTRIBUTES

const bool keeps_attributes = true;

ssize_t list_attributes(int file, char* names, size_t size) {
  return flistxattr(file, names, size, 0);
}

ssize_t get_attribute(int file, const char* name, char* value, size_t size) {
  return fgetxattr(file, name, value, size, 0, 0);
}

int set_attribute(int file, const char* name, const char* value, size_t size) {
  return fsetxattr(file, name, value, size, 0, 0);
}

int remove_attribute(int file, const char* name) { return fremovexattr(file, name, 0); }

#else

const bool keeps_attributes = false;

ssize_t list_attributes(int /*file*/, char* /*names*/, size_t /*size*/) { return failure(ENOTSUP); }

ssize_t get_attribute(int /*file*/, const char* /*name*/, char* /*value*/, size_t /*size*/) {
  return failure(ENOTSUP);
}

int set_attribute(int /*file*/, const char* /*name*/, const char* /*value*/, size_t /*size*/) {
  return failure(ENOTSUP);
}

int remove_attribute(int /*file*/, const char* /*name*/) { return failure(ENOTSUP); }

#endif

}  // namespace rewright::tree::platform

#endif

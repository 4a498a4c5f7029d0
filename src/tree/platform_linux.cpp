#ifndef REWRIGHT_POSIX

#include <fcntl.h>
#include <linux/openat2.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cstdio>
#include <thread>

#include "tree/platform.h"

namespace rewright::tree::platform {
namespace {

/// Empty when it is not known. It is read once, since a new thread has a narrower set for a moment.
cpu_set_t own_cores() {
  static const cpu_set_t cores = [] {
    cpu_set_t all{};
    sched_getaffinity(0, sizeof all, &all);
    return all;
  }();
  return cores;
}

}  // namespace

const int lookup_flag = O_PATH;

int open_beneath(int directory, const char* path, int flags, unsigned mode) {
  open_how how{};
  how.flags = static_cast<unsigned>(flags);
  how.mode = mode;
  how.resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS;
  return static_cast<int>(syscall(SYS_openat2, directory, path, &how, sizeof how));
}

int rename_unless_taken(int from_directory, const char* from, int to_directory, const char* to) {
  return renameat2(from_directory, from, to_directory, to, RENAME_NOREPLACE);
}

int status(int file, struct stat& result) {
#ifdef __x86_64__
  // glibc's fstat goes through fstatat, which copies and looks up an empty path for every file.
  return static_cast<int>(syscall(SYS_fstat, file, &result));
#else
  return fstat(file, &result);
#endif
}

timespec modification_time(const struct stat& status) { return status.st_mtim; }
timespec change_time(const struct stat& status) { return status.st_ctim; }

void start_writing(int file) { sync_file_range(file, 0, 0, SYNC_FILE_RANGE_WRITE); }

const bool can_sync_file_system = true;
int sync_file_system(int file) { return syncfs(file); }
int flush_drive(int /*file*/) { return 0; }

const bool keeps_attributes = true;

ssize_t list_attributes(int file, char* names, size_t size) {
  return flistxattr(file, names, size);
}

ssize_t get_attribute(int file, const char* name, char* value, size_t size) {
  return fgetxattr(file, name, value, size);
}

int set_attribute(int file, const char* name, const char* value, size_t size) {
  return fsetxattr(file, name, value, size, 0);
}

int remove_attribute(int file, const char* name) { return fremovexattr(file, name); }

void prefer_large_pages(void* start, size_t size) { madvise(start, size, MADV_HUGEPAGE); }

unsigned usable_cores() {
  const cpu_set_t cores = own_cores();
  return CPU_COUNT(&cores) > 0 ? CPU_COUNT(&cores) : std::thread::hardware_concurrency();
}

void start_on_another_core(std::thread& thread) {
  const cpu_set_t all = own_cores();
  const int own = sched_getcpu();
  if (own < 0) return;
  cpu_set_t others = all;
  CPU_CLR(own, &others);
  // It moves at once, and is then free again to run anywhere.
  if (pthread_setaffinity_np(thread.native_handle(), sizeof others, &others) == 0)
    pthread_setaffinity_np(thread.native_handle(), sizeof all, &all);
}

}  // namespace rewright::tree::platform

#endif

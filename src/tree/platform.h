#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include <cstddef>
#include <thread>

// All that differs between systems. platform_linux.cpp has it for Linux, and platform_posix.cpp for
// the others. As system calls do, a function that fails gives -1 and leaves the cause in errno.
namespace rewright::tree::platform {

/// Opens a directory only to look names up in it, which needs no right to list it.
extern const int lookup_flag;

/// Opens a path that has no symlink and stays below the directory. It may fail with ENOSYS.
int open_beneath(int directory, const char* path, int flags, unsigned mode);
/// Fails with EEXIST when `to` exists. It may fail with ENOSYS or EINVAL.
int rename_unless_taken(int from_directory, const char* from, int to_directory, const char* to);

int status(int file, struct stat& result);
timespec modification_time(const struct stat& status);
timespec change_time(const struct stat& status);

/// Only a hint: the disk works while more files are made, and a sync finds less left to do.
void start_writing(int file);
/// False where sync_file_system() may return before the disk has everything.
extern const bool can_sync_file_system;
int sync_file_system(int file);
/// After fsync(), where that leaves the bytes in the drive's own cache.
int flush_drive(int file);

/// Extended attributes. Without `keeps_attributes` these fail with ENOTSUP.
extern const bool keeps_attributes;
ssize_t list_attributes(int file, char* names, size_t size);
ssize_t get_attribute(int file, const char* name, char* value, size_t size);
int set_attribute(int file, const char* name, const char* value, size_t size);
int remove_attribute(int file, const char* name);

/// Only a hint: memory that is about to be filled comes in large pages, with far fewer faults.
void prefer_large_pages(void* start, size_t size);

/// 0 when it is not known.
unsigned usable_cores();
/// A new thread may otherwise wait for several ticks behind its maker, while other cores are idle.
void start_on_another_core(std::thread& thread);

}  // namespace rewright::tree::platform

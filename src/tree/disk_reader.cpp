#include "tree/disk_reader.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <new>

#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "tree/platform.h"
#include "tree/system.h"

namespace rewright::tree {
namespace {

/// Holds one file at a time, in memory that is reused and never cleared.
class FileBuffer {
 public:
  /// `file` is what an open just gave, good or bad.
  Reader::Content fill(const Handle& file, const std::string& shown_path, size_t max_size,
                       const Reader::Sieve& sieve = {}) {
    // ENXIO is how opening a socket fails.
    if (!file && (was_missing() || errno == ENXIO)) return {Reader::Status::missing};
    // POSIX cuts a read of a regular file short only at its end, so a small file needs no stat.
    // Only the first look at a file relies on that; every later read is checked against it.
    const ssize_t first_piece = file && sieve ? read_piece(file, 0) : -1;
    if (first_piece >= 0 && static_cast<size_t>(first_piece) < std::min(piece_size, max_size)) {
      return {Reader::Status::read, {bytes_.get(), static_cast<size_t>(first_piece)}};
    }
    struct stat status;
    if (!file || platform::status(file.get(), status) != 0) fail_to_read(shown_path);
    if (!S_ISREG(status.st_mode)) return {Reader::Status::missing};
    const auto stated_size = static_cast<size_t>(status.st_size);
    if (stated_size > max_size) return {Reader::Status::too_large};
    if (sieve && !is_of_interest(file, first_piece, sieve)) {
      return {Reader::Status::passed_over};
    }

    // Each read asks for more than is expected. One that stops at the stated size has thus met
    // the end, which saves the read that returns nothing.
    for (size_t size = 0;;) {
      reserve(std::max(stated_size, size) + 1, size);
      const ssize_t got = read(file.get(), bytes_.get() + size, capacity_ - size);
      if (got < 0 && errno == EINTR) continue;
      if (got < 0) fail_to_read(shown_path);
      size += static_cast<size_t>(got);
      if (size > max_size) return {Reader::Status::too_large};
      if (got == 0 || size == stated_size) return {Reader::Status::read, {bytes_.get(), size}};
    }
  }

 private:
  // The kernel copies from whole pages. On AMD processors that is several times slower to a place
  // a few bytes into a page, which is just where malloc puts a large block.
  static constexpr size_t page_size = 4096;
  static constexpr size_t large_page_size = size_t{2} << 20;
  static constexpr size_t piece_size = size_t{128} << 10;
  struct Release {
    std::align_val_t alignment;
    void operator()(char* bytes) const { operator delete(bytes, alignment); }
  };
  using Bytes = std::unique_ptr<char, Release>;

  [[noreturn]] static void fail_to_read(const std::string& path) {
    fail("cannot read {}: {}; make it readable, or leave it out with --exclude", path,
         last_system_error());
  }

  ssize_t read_piece(const Handle& file, off_t offset) {
    reserve(piece_size, 0);
    return pread(file.get(), bytes_.get(), piece_size, offset);
  }

  /// The buffer holds the first piece, of `got` bytes. A failure is left to the plain read.
  bool is_of_interest(const Handle& file, ssize_t got, const Reader::Sieve& sieve) {
    using Interest = Reader::Interest;
    for (off_t offset = 0; got >= 0; got = read_piece(file, offset)) {
      const auto size = static_cast<size_t>(got);
      const Interest interest = sieve({bytes_.get(), size}, offset == 0);
      if (interest != Interest::none_so_far || size < piece_size) {
        return interest == Interest::whole_file;
      }
      offset += piece_size - Reader::piece_overlap;
    }
    return true;
  }

  void reserve(size_t capacity, size_t kept) {
    if (capacity <= capacity_) return;
    capacity = std::max({capacity, 2 * capacity_, size_t{64} << 10});
    const bool is_large = capacity >= large_page_size;
    const std::align_val_t alignment{is_large ? large_page_size : page_size};
    Bytes larger(static_cast<char*>(operator new(capacity, alignment)), {alignment});
    if (is_large) platform::prefer_large_pages(larger.get(), capacity);
    std::copy_n(bytes_.get(), kept, larger.get());
    bytes_ = std::move(larger);
    capacity_ = capacity;
  }

  Bytes bytes_;
  size_t capacity_ = 0;
};

/// Keeps the last file's directory open, so that the system looks up one name and not a path.
class DiskReader : public Reader {
 public:
  explicit DiskReader(std::string root) : root_(std::move(root)) {}

  Content read(const std::string& path, size_t max_size) override {
    return read_sieved(path, max_size, {});
  }

  Content read_sieved(const std::string& path, size_t max_size, const Sieve& sieve) override {
    const size_t name_begin = path.rfind('/') + 1;
    const std::string_view directory_path(path.data(), name_begin);
    if (!directory_ || directory_path != directory_path_) {
      directory_ = Handle();
      directory_path_ = directory_path;
      directory_ = open_for_lookup(join_path(root_, directory_path));
      if (!directory_) return buffer_.fill(directory_, path, max_size);
    }
    return buffer_.fill(open_for_reading(directory_.get(), path.c_str() + name_begin, false), path,
                        max_size, sieve);
  }

 private:
  std::string root_;
  std::string directory_path_;
  Handle directory_;
  FileBuffer buffer_;
};

}  // namespace

std::unique_ptr<Reader> disk_reader(std::string root) {
  return std::make_unique<DiskReader>(std::move(root));
}

std::optional<std::string> read_settings(const std::string& path, bool follow_symlink) {
  constexpr size_t max_mebibytes = 16;
  FileBuffer buffer;
  const Reader::Content content = buffer.fill(
      open_for_reading(AT_FDCWD, path.c_str(), follow_symlink), path, max_mebibytes << 20);
  if (content.status == Reader::Status::too_large) {
    fail("cannot read {}: it is over {} MiB; shorten it", path, max_mebibytes);
  }
  if (content.status == Reader::Status::missing) return std::nullopt;
  return std::string(content.bytes);
}

}  // namespace rewright::tree

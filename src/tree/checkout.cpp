#include "rewright/tree/checkout.h"

#include <algorithm>

#include "rewright/git/conversion.h"
#include "rewright/os/host.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "tree/disk_reader.h"

namespace rewright::tree {

using Topic = git::Attributes::Topic;

class Checkout::ConvertingReader : public Reader {
 public:
  ConvertingReader(const Checkout& checkout, std::unique_ptr<Reader> disk)
      : checkout_(checkout), disk_(std::move(disk)) {}

  Content read(const std::string& path, size_t max_size) override {
    return read_sieved(path, max_size, {});
  }

  Content read_sieved(const std::string& path, size_t max_size, const Sieve& sieve) override {
    if (!checkout_.may_convert(path)) return disk_->read_sieved(path, max_size, sieve);
    // The limit is on what the caller gets, which UTF-32 or an expanded `$Id$` is longer than.
    constexpr size_t largest = size_t{1} << 30;
    Content content = disk_->read(path, largest);
    if (content.status != Status::read) return content;
    if (const auto attributes = checkout_.conversion_of(path, content.bytes)) {
      try {
        text_ = git::ConvertedFile(content.bytes, *attributes).text();
      } catch (const os::NoConverter& lack) {
        fail("{}: {}", path, lack.what());
      } catch (const Error&) {
        return {Status::misencoded};
      }
      content.bytes = text_;
    }
    return content.bytes.size() > max_size ? Content{Status::too_large} : content;
  }

 private:
  const Checkout& checkout_;
  std::unique_ptr<Reader> disk_;
  std::string text_;
};

git::FileAttributes Tree::attributes(const std::string& path) const {
  return checkout() != nullptr ? checkout()->attributes(path) : git::FileAttributes();
}

Checkout::Checkout(git::WorkTree work_tree, std::string prefix)
    : repository_(std::make_shared<git::Repository>(std::move(work_tree))),
      prefix_(std::move(prefix)) {}

std::string Checkout::from_top(std::string_view path) const {
  std::string joined = prefix_ + std::string(path);
  if (joined.ends_with('/')) joined.pop_back();
  return joined;
}

git::FileAttributes Checkout::attributes(const std::string& path) const {
  return repository_->attributes().of(from_top(path));
}

std::optional<std::string> Checkout::first_within(const std::vector<std::string>& sorted,
                                                  const std::string& path) const {
  const std::string start = from_top(path);
  if (std::ranges::binary_search(sorted, start)) return path;
  const auto below = std::ranges::lower_bound(sorted, start.empty() ? "" : start + '/');
  if (below == sorted.end() || !is_within(*below, start)) return std::nullopt;
  return below->substr(prefix_.size());
}

bool Checkout::is_unmerged(const std::string& path) const {
  return std::ranges::binary_search(repository_->special_entries().unmerged, from_top(path));
}

std::optional<std::string> Checkout::absent_file_in(const std::string& folder) const {
  if (!repository_->may_be_sparse()) return std::nullopt;
  return first_within(repository_->special_entries().absent, folder);
}

void Checkout::require_movable(const std::string& from, const std::string& to) const {
  const git::SpecialEntries& special = repository_->special_entries();
  if (const auto submodule = first_within(special.submodules, from)) {
    fail("cannot move {}: {} is a submodule\n  help: move that first, with git mv", from,
         *submodule);
  }
  for (std::string_view above = to; !above.empty(); above = parent_path(above)) {
    if (!std::ranges::binary_search(special.submodules, from_top(above))) continue;
    fail("cannot move {} to {}: {} is a submodule\n  help: choose a place in this repository", from,
         to, above);
  }
  if (const auto file = first_within(special.unmerged, from)) {
    fail("cannot move {}: {} is unmerged\n  help: resolve its conflict, and `git add` it", from,
         *file);
  }
}

bool Checkout::may_convert() const {
  const git::Attributes& attributes = repository_->attributes();
  return attributes.mentions(Topic::encoding) || attributes.mentions(Topic::ident);
}

bool Checkout::may_convert(const std::string& path) const {
  if (!may_convert()) return false;
  const git::Attributes& attributes = repository_->attributes();
  return attributes.may_have(Topic::encoding, from_top(path)) ||
         attributes.may_have(Topic::ident, from_top(path));
}

std::optional<git::FileAttributes> Checkout::conversion_of(const std::string& path,
                                                           std::string_view bytes) const {
  if (!repository_->attributes().may_have(Topic::encoding, from_top(path)) &&
      bytes.find("$Id:") == std::string_view::npos) {
    return std::nullopt;
  }
  git::FileAttributes found = attributes(path);
  if (found.encoding.empty() && !found.has_ident) return std::nullopt;
  return found;
}

std::unique_ptr<Reader> Checkout::converting(std::unique_ptr<Reader> disk) const {
  return std::make_unique<ConvertingReader>(*this, std::move(disk));
}

FileEdits Checkout::to_disk(const std::string& path, FileEdits edits) const {
  if (!may_convert(path)) return edits;
  const std::unique_ptr<Reader> disk = disk_reader(repository_->work_tree().top);
  const std::string_view bytes = disk->read(from_top(path), SIZE_MAX).bytes;
  const std::optional<git::FileAttributes> attributes = conversion_of(path, bytes);
  if (!attributes) return edits;
  try {
    const git::ConvertedFile file(bytes, *attributes);
    if (fingerprint(file.text()) != edits.before) fail("it changed during the run; run it again");
    return {fingerprint(bytes), file.to_work_tree(edits.edits)};
  } catch (const Error& error) {
    fail("cannot write {}: {}", path, error.what());
  }
}

}  // namespace rewright::tree

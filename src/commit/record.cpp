#include "commit/record.h"

#include <strings.h>

#include <algorithm>
#include <unordered_set>

#include "rewright/text/error.h"

namespace rewright::commit {
namespace {

using namespace std::string_view_literals;

// The NUL makes it a binary file, which no run edits even if it lies in the root.
constexpr std::string_view magic = "rewright journal\0"sv;
constexpr uint64_t format_version = 2;
constexpr uint64_t new_file_entry =
    2;  ///< After 0 for a file and 1 for a symlink. Since version 2.
constexpr size_t checksum_size = 16;

[[noreturn]] void damaged(std::string_view how) { fail("is damaged ({})", how); }

class Encoder {
 public:
  void number(uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
  }

  void word(uint64_t value) {
    for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
  }

  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }

  void hash(const tree::Fingerprint& value) {
    word(value.hash_high);
    word(value.hash_low);
  }

  void entry(const Entry& value) {
    if (value.is_new()) {
      number(new_file_entry);
      text(value.new_path);
      number(value.after.size);
      hash(value.after);
      return;
    }
    number(value.kind == tree::Kind::symlink ? 1 : 0);
    text(value.path);
    text(value.new_path);
    for (const tree::Fingerprint& fingerprint : {value.before, value.after}) {
      number(fingerprint.size);
      hash(fingerprint);
    }
    number(value.reverse.size());
    size_t last_end = 0;
    for (const Edit& edit : value.reverse) {
      number(edit.span.begin - last_end);
      number(edit.span.size());
      text(edit.text);
      last_end = edit.span.end;
    }
  }

  void directories(const std::vector<Directory>& values) {
    number(values.size());
    for (const auto& [path, attributes] : values) {
      text(path);
      number(attributes ? 1 : 0);
      if (!attributes) continue;
      number(attributes->mode);
      number(attributes->owner);
      number(attributes->group);
      number(attributes->extended.size());
      for (const auto& [name, value] : attributes->extended) {
        text(name);
        text(value);
      }
    }
  }

  std::string bytes;
};

class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }

  uint64_t number(uint64_t most = UINT64_MAX) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<uint8_t>(take(1)[0]);
      value |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80 && value <= most) return value;
      if (byte < 0x80) break;
    }
    damaged("a number is out of range");
  }

  uint64_t word() {
    uint64_t value = 0;
    for (const char byte : take(8)) value = value << 8 | static_cast<uint8_t>(byte);
    return value;
  }

  std::string text() { return std::string(take(number())); }

  Entry entry(uint64_t version) {
    Entry value;
    const uint64_t type = number(version == 1 ? 1 : new_file_entry);
    if (type == new_file_entry) {
      value.new_path = path();
      value.before = value.after = {number(), word(), word()};
      return value;
    }
    value.kind = type == 1 ? tree::Kind::symlink : tree::Kind::file;
    value.path = path();
    value.new_path = path();
    value.before = {number(), word(), word()};
    value.after = {number(), word(), word()};
    size_t last_end = 0;
    for (uint64_t left = number(); left > 0; --left) {
      const size_t begin = last_end + number(value.after.size - last_end);
      last_end = begin + number(value.after.size - begin);
      value.reverse.add({begin, last_end}, text());
    }
    return value;
  }

  std::vector<Directory> directories() {
    std::vector<Directory> values;
    for (uint64_t left = number(); left > 0; --left) {
      Directory value{path(), std::nullopt};
      if (!values.empty() && values.back().path >= value.path) damaged("folders are out of order");
      if (number(1) == 1) value.attributes = attributes();
      values.push_back(std::move(value));
    }
    return values;
  }

 private:
  std::string_view take(uint64_t size) {
    if (size > rest_.size()) damaged("it ends too soon");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string path() {
    std::string value = text();
    if (!is_safe_path(value)) damaged("it names a path that no run may touch");
    return value;
  }

  tree::Attributes attributes() {
    tree::Attributes value;
    value.mode = static_cast<uint32_t>(number(07777));
    value.owner = static_cast<uint32_t>(number(UINT32_MAX));
    value.group = static_cast<uint32_t>(number(UINT32_MAX));
    for (uint64_t left = number(); left > 0; --left) {
      const std::string name = text();
      value.extended[name] = text();
    }
    return value;
  }

  std::string_view rest_;
};

std::string checksum(std::string_view bytes) {
  Encoder out;
  out.hash(tree::fingerprint(bytes));
  return std::move(out.bytes);
}

/// The body and its version.
std::pair<std::string_view, uint64_t> unseal(std::string_view bytes) {
  if (!bytes.starts_with(magic)) damaged("it does not start as a journal does");
  Decoder in(bytes.substr(magic.size()));
  // Before the checksum, which a later version may compute in another way.
  const uint64_t version = in.number();
  if (version > format_version) {
    fail("has format version {}, and needs a newer rewright than this one", version);
  }
  if (version == 0 || in.rest().size() < checksum_size ||
      !bytes.ends_with(checksum(bytes.substr(0, bytes.size() - checksum_size)))) {
    damaged("its checksum is wrong");
  }
  return {in.rest().substr(0, in.rest().size() - checksum_size), version};
}

void require_distinct_paths(const std::vector<Entry>& entries) {
  std::unordered_set<std::string_view> sources;
  std::unordered_set<std::string_view> destinations;
  for (const Entry& entry : entries) {
    if ((!entry.is_new() && !sources.insert(entry.path).second) ||
        !destinations.insert(entry.new_path).second) {
      damaged("it names a path twice");
    }
  }
}

}  // namespace

std::string seal(std::string_view body, uint64_t version) {
  Encoder out{std::string(magic)};
  out.number(version);
  out.bytes += body;
  out.bytes += checksum(out.bytes);
  return std::move(out.bytes);
}

std::string encode(const Record& record) {
  Encoder out;
  out.text(record.root);
  out.word(record.id);
  out.number(record.entries.size());
  for (const Entry& entry : record.entries) out.entry(entry);
  out.directories(record.removed);
  out.directories(record.made);
  // The oldest version that can hold it, which older releases can undo too.
  return seal(out.bytes, std::ranges::any_of(record.entries, &Entry::is_new) ? 2 : 1);
}

Record decode(std::string_view bytes) {
  const auto [body, version] = unseal(bytes);
  Decoder in(body);
  Record record;
  record.root = in.text();
  record.id = in.word();
  for (uint64_t left = in.number(); left > 0; --left) record.entries.push_back(in.entry(version));
  record.removed = in.directories();
  record.made = in.directories();
  if (!in.rest().empty()) damaged("it goes on after its end");
  require_distinct_paths(record.entries);
  return record;
}

bool is_safe_path(std::string_view path) {
  if (path.find('\0') != std::string_view::npos) return false;
  for (size_t begin = 0; begin <= path.size();) {
    const size_t end = std::min(path.find('/', begin), path.size());
    const std::string_view name = path.substr(begin, end - begin);
    if (name.empty() || name == "." || name == "..") return false;
    // Without case, as some file systems compare it.
    if (name.size() == 4 && strncasecmp(name.data(), ".git", 4) == 0) return false;
    begin = end + 1;
  }
  return true;
}

}  // namespace rewright::commit

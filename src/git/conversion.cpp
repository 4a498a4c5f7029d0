#include "rewright/git/conversion.h"

#include <algorithm>

#include "rewright/os/host.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"

namespace rewright::git {
namespace {

using os::transcoded;

/// Git's name for an encoding, as iconv knows it.
std::string iconv_name(const std::string& encoding) {
  std::string name = ascii_lowercase(encoding);
  if (name.ends_with("-bom")) name.resize(name.size() - 4);
  if (name.starts_with("utf") && byte_at(name, 3) != '-') name.insert(3, "-");
  return name == "latin-1" ? "iso-8859-1" : name;
}

/// Each `$Id: ... $` becomes `$Id$`, as when git reads a file.
EditSet collapse_idents(std::string_view text) {
  constexpr std::string_view opening = "$Id:";
  EditSet edits;
  for (size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at)) {
    const size_t colon = at + opening.size() - 1;
    at = text.find_first_of("$\n", colon);
    if (byte_at(text, at) == '$') edits.add({colon, at++}, "");
  }
  return edits;
}

}  // namespace

ConvertedFile::ConvertedFile(std::string_view bytes, const FileAttributes& attributes)
    : bytes_(bytes), encoding_(iconv_name(attributes.encoding)) {
  if (encoding_.empty() || bytes.empty()) {
    decoded_ = bytes;
  } else {
    // iconv would write the machine's byte order, and not the file's.
    const bool needs_order = encoding_ == "utf-16" || encoding_ == "utf-32";
    if (needs_order) encoding_ += bytes.starts_with("\xFF\xFE") ? "le" : "be";
    const std::string bom = transcoded("\uFEFF", "utf-8", encoding_).value_or("");
    if (encoding_.starts_with("utf-") && bytes.starts_with(bom)) bom_size_ = bom.size();
    std::optional<std::string> decoded = transcoded(bytes.substr(bom_size_), encoding_, "utf-8");
    if (!decoded || (needs_order && bom_size_ == 0) ||
        transcoded(*decoded, "utf-8", encoding_) != bytes.substr(bom_size_)) {
      fail("it cannot be read as {}, its working-tree-encoding", attributes.encoding);
    }
    decoded_ = std::move(*decoded);
  }
  if (attributes.has_ident) collapsed_idents_ = collapse_idents(decoded_);
  text_ = collapsed_idents_.apply(decoded_);
}

EditSet ConvertedFile::to_work_tree(const EditSet& edits) const {
  // A keyword that the edits leave whole keeps its expansion.
  EditSet expansions;
  std::string text = edits.apply(text_);
  const OffsetMap collapsed(collapsed_idents_);
  const OffsetMap edited(edits);
  for (size_t index = 0; index < collapsed_idents_.size(); ++index) {
    const size_t colon = collapsed.written()[index].begin;
    const Span keyword = edited.to_edited({colon - 3, colon + 1});
    if (keyword.of(text) != "$Id$") continue;
    expansions.add({keyword.end - 1, keyword.end - 1},
                   std::string(collapsed_idents_[index].span.of(decoded_)));
  }
  text = expansions.apply(text);

  std::optional<std::string> bytes =
      encoding_.empty() ? std::move(text) : transcoded(text, "utf-8", encoding_);
  if (!bytes) fail("its working-tree-encoding, {}, cannot hold the new text", encoding_);
  // The journal keeps what is replaced, so the ends that stay are left out.
  const std::string_view old_bytes = bytes_.substr(bom_size_);
  const auto head =
      static_cast<size_t>(std::ranges::mismatch(old_bytes, *bytes).in1 - old_bytes.begin());
  size_t tail = 0;
  while (head + tail < std::min(old_bytes.size(), bytes->size()) &&
         old_bytes[old_bytes.size() - 1 - tail] == (*bytes)[bytes->size() - 1 - tail]) {
    ++tail;
  }
  EditSet result;
  result.add({bom_size_ + head, bytes_.size() - tail},
             bytes->substr(head, bytes->size() - head - tail));
  return result;
}

bool can_encode(std::string_view text, const std::string& encoding) {
  return transcoded(text, "utf-8", iconv_name(encoding)).has_value();
}

}  // namespace rewright::git

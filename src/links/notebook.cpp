#include "links/scanners.h"
#include "rewright/text/ascii.h"

namespace rewright::links {
namespace {

/// A cell's source, put together from its JSON strings.
class Cell {
 public:
  void append(std::string_view json, Span string) {
    for (size_t at = string.begin; at < string.end; ++at) {
      origins_.push_back(at);
      char c = json[at];
      if (c == '\\') {
        c = byte_at(json, ++at);
        if (c == 'n') c = '\n';
        if (c == 't') c = '\t';
        if (c == 'r') c = ' ';
      }
      source_ += c;
    }
  }

  /// Takes the links that stand in the JSON just as they do in the source.
  void scan(std::string_view json, Links& found) const {
    Links links;
    scan_markdown(source_, links);
    for (Link link : links) {
      if (link.kind != Link::Kind::url) continue;
      const std::string_view written = link.path.of(source_);
      link.path = {origins_[link.path.begin], origins_[link.path.end - 1] + 1};
      if (link.path.of(json) == written) found.push_back(link);
    }
  }

 private:
  std::string source_;
  std::vector<size_t> origins_;
};

}  // namespace

void scan_notebook(const syntax::Document& document, Links& found) {
  const std::string_view json = document.text();
  std::string_view key;
  bool is_markdown = false;
  Cell cell;
  for (const syntax::Region& string : document.regions()) {
    if (byte_at(json, skip_while(json, string.span.end, is_space)) == ':') {
      if (key == "source") cell.scan(json, found);
      cell = {};
      key = string.body.of(json);
    } else if (key == "cell_type") {
      is_markdown = string.body.of(json) == "markdown";
    } else if (key == "source" && is_markdown) {
      cell.append(json, string.body);
    }
  }
  cell.scan(json, found);
}

}  // namespace rewright::links

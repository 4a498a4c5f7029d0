#include "rewright/match/params.h"

#include "match/regex_syntax.h"
#include "rewright/match/regex.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/glob.h"
#include "rewright/text/nearest.h"

namespace rewright::match {
namespace {

/// Follows a regex or a glob far enough to write plain text into it anywhere.
class Splicer {
 public:
  Splicer(std::string_view text, Params::Target target) : text_(text), target_(target) {}

  /// How many bytes at `at` go together, such as a backslash and what it escapes.
  size_t pass(size_t at) {
    if (target_ == Params::Target::text) return 1;
    const std::string_view rest = text_.substr(at);
    if (is_quoted_) {
      is_quoted_ = !rest.starts_with("\\E");
      return is_quoted_ ? 1 : 2;
    }
    if (rest[0] == '[' && at >= class_end_) class_end_ = character_class_end(text_, at);
    is_quoted_ = target_ == Params::Target::regex && rest.starts_with("\\Q");
    return rest[0] == '\\' ? 2 : 1;
  }

  std::string plain(std::string_view value, size_t at) const {
    if (target_ == Params::Target::text) return std::string(value);
    if (target_ == Params::Target::glob) return escape_glob(value);
    // The group keeps the value apart from a `\1` before it, and whole under a `?` after it.
    const std::string piece =
        at < class_end_ ? escape_regex(value) : "(?:" + escape_regex(value) + ")";
    return is_quoted_ ? "\\E" + piece + "\\Q" : piece;
  }

 private:
  std::string_view text_;
  Params::Target target_;
  size_t class_end_ = 0;
  bool is_quoted_ = false;
};

}  // namespace

void Params::declare(std::string name, std::string value) {
  values_[std::move(name)] = std::move(value);
}

std::vector<std::string_view> Params::names() const {
  std::vector<std::string_view> all;
  for (const auto& [name, value] : values_) all.emplace_back(name);
  return all;
}

const std::string* Params::use(std::string_view name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return nullptr;
  used_.insert(found->first);
  return &found->second;
}

std::string Params::expand(std::string_view text, Target target) const {
  return empty() ? std::string(text) : expand_strictly(text, target);
}

std::string Params::expand_strictly(std::string_view text, Target target) const {
  Splicer splicer(text, target);
  std::string expanded;
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("$$${")) {
      expanded += splicer.plain("$", at);
      at += 2;
    } else if (rest.starts_with("$${")) {
      expanded += splicer.plain("${", at);
      at += 3;
    } else if (rest.starts_with("${")) {
      const size_t close = rest.find('}');
      if (close == std::string_view::npos) {
        throw SyntaxError("this \"${\" is never closed",
                          "add the \"}\", or write $${ for a plain ${", at);
      }
      const std::string_view name = rest.substr(2, close - 2);
      const std::string* value = use(name);
      if (value == nullptr) {
        throw SyntaxError("there is no param " + in_quotes(name),
                          suggest_choice(name, names()) + " ($${ writes a plain ${)", at);
      }
      expanded += splicer.plain(*value, at);
      at += close + 1;
    } else {
      const size_t size = splicer.pass(at);
      expanded += rest.substr(0, size);
      at += size;
    }
  }
  return expanded;
}

}  // namespace rewright::match

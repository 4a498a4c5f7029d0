#include "lang/moves/json_strings.h"

#include <algorithm>

#include "rewright/syntax/embedded.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang {
namespace {

class JsonWalk {
 public:
  JsonWalk(const syntax::Tokens& tokens, std::vector<JsonString>& found)
      : tokens_(tokens), found_(found) {}

  /// Returns where it fails. A file with nothing in it is fine, as it is to TypeScript.
  std::optional<size_t> run() {
    if (tokens_.all.empty() || (read_value(0) && at_ == tokens_.all.size())) return std::nullopt;
    return tokens_.all[std::min(at_, tokens_.all.size() - 1)].begin;
  }

 private:
  bool is_string() const {
    const std::string_view token = tokens_[at_];
    return token.size() >= 2 && token.front() == '"' && token.back() == '"';
  }

  JsonString take_string() {
    const Span span{tokens_.all[at_].begin + 1, tokens_.all[at_].end - 1};
    ++at_;
    const std::string_view written = span.of(tokens_.text);
    if (!is_one_of('\\', written)) return {{}, std::string(written), span, element_};
    const syntax::Embedded decoded(tokens_.text, {span}, syntax::JsonStyle(), "");
    return {{}, std::string(decoded.text()), span, element_};
  }

  bool read_value(size_t depth) {
    constexpr size_t deepest = 64;
    const std::string_view token = tokens_[at_];
    if (is_among(token, "{ [")) return depth < deepest && read_members(depth);
    if (is_string()) {
      found_.push_back(take_string());
      found_.back().keys = keys_;
      return true;
    }
    if (!is_among(token, "true false null -") && !is_digit(byte_at(token, 0))) return false;
    ++at_;
    while (tokens_.touches_previous(at_) && !is_among(tokens_[at_], ", ] }") && !is_string()) ++at_;
    return true;
  }

  bool read_members(size_t depth) {
    const bool is_object = tokens_[at_++] == "{";
    const std::string_view closer = is_object ? "}" : "]";
    while (tokens_[at_] != closer) {
      if (is_object) {
        if (!is_string()) return false;
        keys_.push_back(take_string().value);
        if (tokens_[at_] != ":") return false;
        ++at_;
      }
      if (!read_value(depth + 1)) return false;
      if (is_object) keys_.pop_back();
      if (depth == 0 && !is_object) ++element_;
      if (tokens_[at_] == closer) break;
      if (tokens_[at_] != ",") return false;
      ++at_;
    }
    ++at_;
    return true;
  }

  const syntax::Tokens& tokens_;
  std::vector<JsonString>& found_;
  std::vector<std::string> keys_;
  size_t at_ = 0;
  size_t element_ = 0;
};

}  // namespace

JsonStrings::JsonStrings(std::string_view text) {
  const syntax::Document document("", text, syntax::language_named("json"));
  error = JsonWalk(document.tokens(), all).run();
}

}  // namespace rewright::lang

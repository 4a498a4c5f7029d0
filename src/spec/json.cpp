#include "spec/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"

namespace rewright::spec {
namespace {

using rules::Value;

/// The library keeps no positions and takes no trailing commas, so a first pass notes where each
/// key and value starts, and blanks what strict JSON lacks.
class Outline {
 public:
  explicit Outline(const std::shared_ptr<const Source>& source)
      : strict(source->text), source_(source), text_(source->text) {
    for (size_t at = 0; at < text_.size();) at = pass_token(at);
  }

  std::string strict;
  std::vector<size_t> starts;

 private:
  size_t pass_token(size_t at) {
    const char c = text_[at];
    if (c == '\0') Location{source_, at}.fail("there is a NUL here", "save the file as UTF-8");
    if (is_space(c)) return at + 1;
    if (c == '/' && is_one_of(byte_at(text_, at + 1), "/*")) return blank_comment(at);

    const size_t previous = std::exchange(last_token_, at);
    if (c == ',') comma_follows_value_ = !is_one_of(byte_at(text_, previous), "[{,:");
    if (is_one_of(c, "]}")) {
      if (byte_at(text_, previous) == ',' && comma_follows_value_) strict[previous] = ' ';
      --depth_;
    }
    if (is_one_of(c, "]},:")) return at + 1;
    starts.push_back(at);
    if (c == '"') return string_end(at);
    if (!is_one_of(c, "[{")) {
      return skip_while(text_, at + 1, [](char d) { return is_alnum(d) || is_one_of(d, "+-."); });
    }
    if (++depth_ > deepest) {
      Location{source_, at}.fail(fmt::format("this is nested more than {} deep", deepest),
                                 "no transform needs that; check the brackets");
    }
    return at + 1;
  }

  size_t blank_comment(size_t at) {
    const bool is_block = text_[at + 1] == '*';
    const size_t closer = is_block ? text_.find("*/", at + 2) : line_end(text_, at);
    if (closer == std::string_view::npos) {
      Location{source_, at}.fail("this comment is never closed", "end it with */");
    }
    const size_t end = is_block ? closer + 2 : closer;
    strict.replace(at, end - at, end - at, ' ');
    return end;
  }

  size_t string_end(size_t open) const {
    size_t at = open + 1;
    while (at < text_.size() && text_[at] != '"') at += text_[at] == '\\' ? 2 : 1;
    return at + 1;
  }

  static constexpr int deepest = 64;

  const std::shared_ptr<const Source>& source_;
  std::string_view text_;
  size_t last_token_ = std::string_view::npos;
  bool comma_follows_value_ = false;
  int depth_ = 0;
};

std::string_view advice_for(std::string_view problem) {
  const auto mentions = [&](std::string_view words) {
    return problem.find(words) != std::string_view::npos;
  };
  if (mentions("after backslash")) return "JSON needs two backslashes for one: write \\\\d for \\d";
  if (mentions("control character") || mentions("missing closing quote")) {
    return "close the string on its line, and write \\n or \\t inside it";
  }
  if (mentions("UTF-8")) return "save the file as UTF-8";
  if (mentions("end of input;")) return "close every { and [";
  if (mentions("invalid literal")) return "keys and text go in straight double quotes";
  return "look for a missing comma, colon, quote or bracket just before this place";
}

class ValueBuilder : public nlohmann::json_sax<nlohmann::json> {
 public:
  ValueBuilder(const std::shared_ptr<const Source>& source, const std::vector<size_t>& starts)
      : source_(source), starts_(starts) {}

  Value root;

  bool null() override { return add(Value::Type::null, ""); }
  bool boolean(bool value) override { return add(Value::Type::boolean, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add_number(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override {
    return add_number(std::to_string(value));
  }
  bool number_float(number_float_t /*value*/, const string_t& written) override {
    return add_number(written);
  }
  bool string(string_t& value) override { return add(Value::Type::string, value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return add(Value::Type::object, ""); }
  bool start_array(size_t /*size*/) override { return add(Value::Type::list, ""); }

  bool key(string_t& name) override {
    open_.back()->members.push_back({next_value(Value::Type::string, name), {}});
    return true;
  }

  bool end_object() override {
    const std::vector<Value::Member>& members = open_.back()->members;
    std::unordered_set<std::string_view> seen(members.size());
    for (const Value::Member& member : members) {
      if (!seen.insert(member.key.text).second) {
        member.key.fail("the key " + in_quotes(member.key.text) + " comes twice",
                        "keep one; two rules need a { } each");
      }
    }
    return end_array();
  }

  bool end_array() override {
    open_.pop_back();
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    std::string_view problem = error.what();
    const size_t dash = problem.find(" - ");
    problem.remove_prefix(dash != std::string_view::npos ? dash + 3 : problem.find("] ") + 2);
    problem = problem.substr(0, problem.find("; last read"));
    // A whole token that should not be there is shown by its start.
    const bool is_stray_token =
        problem.starts_with("unexpected") && taken_ < starts_.size() && starts_[taken_] < position;
    Location{source_, is_stray_token ? starts_[taken_] : position - 1}.fail(
        "bad JSON: " + printable(abbreviate(problem, 150)), advice_for(problem));
  }

 private:
  Value next_value(Value::Type type, std::string text) {
    const size_t start = taken_ < starts_.size() ? starts_[taken_++] : source_->text.size();
    return {type, std::move(text), {}, {}, {source_, start}};
  }

  bool add_number(std::string written) { return add(Value::Type::number, std::move(written)); }

  bool add(Value::Type type, std::string text) {
    Value* place = &root;
    if (!open_.empty()) {
      Value& parent = *open_.back();
      place = parent.is(Value::Type::list) ? &parent.items.emplace_back()
                                           : &parent.members.back().value;
    }
    *place = next_value(type, std::move(text));
    if (type == Value::Type::list || type == Value::Type::object) open_.push_back(place);
    return true;
  }

  const std::shared_ptr<const Source>& source_;
  const std::vector<size_t>& starts_;
  size_t taken_ = 0;
  std::vector<Value*> open_;
};

}  // namespace

Value parse_json(const std::shared_ptr<const Source>& source) {
  const Outline outline(source);
  if (outline.starts.empty()) {
    Location{source, 0}.fail("the transform is empty",
                             R"(start from {"rules": [{"text": "old", "to": "new"}]})");
  }
  ValueBuilder builder(source, outline.starts);
  nlohmann::json::sax_parse(outline.strict, &builder);
  return std::move(builder.root);
}

}  // namespace rewright::spec

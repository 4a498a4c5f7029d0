#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace rewright::match {

/// The params of one transform. It remembers which were used, so it belongs to one thread.
class Params {
 public:
  /// The language of the string that a value lands in, where it must stay plain text.
  enum class Target : uint8_t { text, regex, glob };

  void declare(std::string name, std::string value);
  bool empty() const { return values_.empty(); }
  bool declares(std::string_view name) const { return values_.contains(name); }
  bool was_used(std::string_view name) const { return used_.contains(name); }
  std::vector<std::string_view> names() const;

  /// The value of a declared param, which now counts as used. Null for any other name.
  const std::string* use(std::string_view name) const;
  /// Replaces each `${name}`. Throws SyntaxError for an unknown one, unless there are no params.
  std::string expand(std::string_view text, Target target = Target::text) const;
  /// The same, also while there are no params.
  std::string expand_strictly(std::string_view text, Target target = Target::text) const;

 private:
  std::map<std::string, std::string, std::less<>> values_;
  mutable std::set<std::string, std::less<>> used_;
};

}  // namespace rewright::match

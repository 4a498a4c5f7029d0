#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rewright/match/params.h"
#include "rewright/text/span.h"

namespace rewright::match {

using Table = std::map<std::string, std::string, std::less<>>;
using Tables = std::map<std::string, std::shared_ptr<const Table>, std::less<>>;

/// A value, or why a filter could not give one.
struct Expansion {
  std::string text;
  std::string problem;  ///< Empty on success.
  /// Each capture that came through a filter, and where it stands in the text.
  std::vector<std::pair<size_t, Span>> filtered;
};

/// The `to` of a rule with captures: `$1`, `${name|snake|upper}`, `$$`.
class Template {
 public:
  /// `captures` has each capture's name, or nothing for one that only has its number; the first is
  /// the whole match. Throws SyntaxError.
  Template(std::string_view text, const std::vector<std::string>& captures, const Params& params,
           const Tables& tables);

  /// `captures` are numbered as in the constructor.
  Expansion expand(const std::vector<std::string_view>& captures) const;
  /// The same, but filters are given `for_filters`.
  Expansion expand(const std::vector<std::string_view>& captures,
                   const std::vector<std::string_view>& for_filters) const;
  bool uses(size_t capture) const;
  /// Whether any use of the capture has a filter.
  bool filters(size_t capture) const;

 private:
  struct Piece {
    std::string text;  ///< Stands for itself when there is no capture.
    std::vector<size_t>
        captures;  ///< Several when groups share a name: the first with text counts.
    std::vector<std::function<Expansion(std::string_view)>> filters;
  };
  class Parser;

  std::vector<Piece> pieces_;
};

/// A template piece that writes `text`.
std::string escape_template(std::string_view text);

}  // namespace rewright::match

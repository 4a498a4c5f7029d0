#pragma once

#include <string>
#include <string_view>

#include "rewright/report/diff.h"

namespace rewright::report {

/// Streams the items of a JSON list, one a line, so that a million need no more memory than one.
class JsonList {
 public:
  /// `lead` is the text before the opening bracket.
  JsonList(const Sink& sink, std::string_view lead) : sink_(sink) {
    sink_(lead);
    sink_("[");
  }

  void add(std::string_view item) {
    sink_(is_empty_ ? "\n  " : ",\n  ");
    sink_(item);
    is_empty_ = false;
  }

  void close() const { sink_("]"); }

 private:
  const Sink& sink_;
  bool is_empty_ = true;
};

}  // namespace rewright::report

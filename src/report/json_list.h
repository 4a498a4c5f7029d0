#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rewright/report/diff.h"
#include "rewright/text/error.h"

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

/// Calls `write` for each file with findings, until memory runs out. That is returned and not
/// thrown, so that the caller can first make its document whole.
template <typename Write>
std::optional<OutOfMemory> write_each_file(const plan::Plan& plan, Write write) {
  for (const plan::FileFindings& file : plan.findings) {
    try {
      write(file);
    } catch (const std::bad_alloc&) {
      return OutOfMemory(file.path);
    }
  }
  return std::nullopt;
}

}  // namespace rewright::report

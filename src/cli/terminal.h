#pragma once

#include "cli/arguments.h"
#include "rewright/report/style.h"

namespace rewright::cli {

/// A terminal that can do more than print lines.
bool is_capable_terminal(int descriptor);

/// For standard output or standard error, by --color, NO_COLOR and what the stream is.
/// Ask before a Pager starts, since that turns both into pipes.
report::Style style_of(int descriptor, const Arguments& arguments);

/// While it lives, what would go to the terminal goes through the user's pager, if there is one.
/// Its end waits for the pager's.
class Pager {
 public:
  Pager();
  ~Pager();
  Pager(const Pager&) = delete;
  Pager& operator=(const Pager&) = delete;

 private:
  int terminal_out_ = -1;
  int terminal_error_ = -1;
};

}  // namespace rewright::cli

#include "cli/streams.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <memory>

#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"

namespace rewright::cli {
namespace {

[[noreturn]] void refuse_failed_output() {
  fail("cannot write to standard output: {}\n  help: the output is incomplete; send it elsewhere",
       std::strerror(errno));
}

}  // namespace

void buffer_results() {
  static std::array<char, 65536> buffer;
  if (isatty(STDOUT_FILENO) == 0) std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
}

void print_result(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    refuse_failed_output();
  }
}

void flush_results() {
  if (std::fflush(stdout) != 0) refuse_failed_output();
}

void print_styled_notice(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void print_notice(std::string_view text) { print_styled_notice(printable_lines(text)); }

void print_error(std::string_view message) {
  // A message indents its own further lines, so any other line feed is from a file's name.
  std::string shown = "rewright: ";
  for (size_t at = 0; at < message.size(); ++at) {
    const bool is_stray = message[at] == '\n' && byte_at(message, at + 1) != ' ';
    shown += is_stray ? "\\n" : message.substr(at, 1);
  }
  print_notice(shown + '\n');
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) { return is_name_byte(c) || is_one_of(c, "/.-+,@"); };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return "'" + join(split(text, '\''), "'\\''") + "'";
}

std::string read_whole_input(const std::string& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  FILE* const file = path == "-" ? stdin : opened.get();
  std::string bytes;
  std::array<char, 65536> buffer{};
  while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
    bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
  }
  if (file == nullptr || std::ferror(file) != 0) {
    fail("{}: cannot read it: {}\n  help: check the path and its permissions",
         path == "-" ? "standard input" : path, std::strerror(errno));
  }
  return bytes;
}

}  // namespace rewright::cli

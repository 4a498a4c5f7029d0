#include "rewright/os/host.h"

#include <iconv.h>
#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

namespace rewright::os {

std::optional<std::string> transcoded(std::string_view text, const std::string& from,
                                      const std::string& to) {
  iconv_t opened = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened,
                                                                                    iconv_close);
  std::string result;
  char* input = const_cast<char*>(text.data());
  for (size_t left = text.size();;) {
    std::array<char, 4096> block;
    char* output = block.data();
    size_t room = block.size();
    // A last call without input ends any shift sequence.
    const bool is_last = left == 0;
    const size_t inexact = iconv(opened, is_last ? nullptr : &input, &left, &output, &room);
    if (inexact != 0 && (inexact != SIZE_MAX || errno != E2BIG)) return std::nullopt;
    result.append(block.data(), output);
    if (is_last) return result;
  }
}

std::optional<std::string> home_directory() {
  const passwd* user = getpwuid(geteuid());
  if (user == nullptr) return std::nullopt;
  return user->pw_dir;
}

}  // namespace rewright::os

#include <pwd.h>
#include <unistd.h>

#include <cstdio>
#include <memory>

#include "rewright/os/host.h"
#include "rewright/os/process.h"

namespace rewright::os {

std::optional<std::string> transcoded(std::string_view text, const std::string& from,
                                      const std::string& to) {
  Completed done = Process({{"iconv", "-f", from, "-t", to}}).finish(text);
  if (done.status == Completed::not_started) {
    throw NoConverter(done.errors + "\n  help: install it, since a working-tree-encoding needs it");
  }
  if (!done.succeeded()) return std::nullopt;
  return std::move(done.output);
}

std::optional<std::string> home_directory() {
  const std::unique_ptr<FILE, int (*)(FILE*)> users(std::fopen("/etc/passwd", "re"), std::fclose);
  while (const passwd* user = users ? fgetpwent(users.get()) : nullptr) {
    if (user->pw_uid == geteuid()) return user->pw_dir;
  }
  return std::nullopt;
}

}  // namespace rewright::os

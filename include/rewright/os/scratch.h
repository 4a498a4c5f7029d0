#pragma once

#include <string>
#include <string_view>

namespace rewright::os {

/// A private folder among the system's temporary files, removed with this object.
/// Failures throw Error.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::string& path() const { return path_; }
  /// Makes or replaces a file, with the folders above it. Returns its absolute path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::string path_;
};

}  // namespace rewright::os

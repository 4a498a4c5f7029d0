#pragma once

#include <map>
#include <string>

#include "rewright/tree/tree.h"

namespace rewright::plan {

/// A tree whose readers also give the files that the run creates, as they were first written.
/// Later rules then edit those like any other. All else is the tree below's.
class Overlay final : public tree::Tree {
 public:
  explicit Overlay(const tree::Tree& below) : below_(below) {}

  /// Not while another thread reads.
  void add(const std::string& path, std::string bytes) { files_[path] = std::move(bytes); }
  const tree::Tree& below() const { return below_; }

  std::unique_ptr<tree::Reader> reader() const override;

  tree::Listing list(Extent extent, unsigned threads) const override {
    return below_.list(extent, threads);
  }
  tree::Kind kind(const std::string& path) const override { return below_.kind(path); }
  bool is_executable(const std::string& path) const override { return below_.is_executable(path); }
  std::string link_target(const std::string& path) const override {
    return below_.link_target(path);
  }
  std::vector<tree::Entry> everything_under(const std::string& directory) const override {
    return below_.everything_under(directory);
  }
  std::string_view root_name() const override { return below_.root_name(); }
  const tree::Checkout* checkout() const override { return below_.checkout(); }

 private:
  const tree::Tree& below_;
  std::map<std::string, std::string> files_;
};

}  // namespace rewright::plan

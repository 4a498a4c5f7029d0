#include "plan/overlay.h"

namespace rewright::plan {
namespace {

class OverlayReader final : public tree::Reader {
 public:
  OverlayReader(std::unique_ptr<Reader> below, const std::map<std::string, std::string>& files)
      : below_(std::move(below)), files_(files) {}

  Content read(const std::string& path, size_t max_size) override {
    const auto file = files_.find(path);
    return file == files_.end() ? below_->read(path, max_size) : Content{.bytes = file->second};
  }

  Content read_sieved(const std::string& path, size_t max_size, const Sieve& sieve) override {
    return files_.contains(path) ? read(path, max_size)
                                 : below_->read_sieved(path, max_size, sieve);
  }

 private:
  std::unique_ptr<Reader> below_;
  const std::map<std::string, std::string>& files_;
};

}  // namespace

std::unique_ptr<tree::Reader> Overlay::reader() const {
  if (files_.empty()) return below_.reader();
  return std::make_unique<OverlayReader>(below_.reader(), files_);
}

}  // namespace rewright::plan

#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <typeindex>

namespace rewright::finder {

/// What a rule has worked out, kept for others: one value of each type. Threads may share it.
class Memo {
 public:
  /// For remembered(): each file's text and value.
  template <typename Value>
  struct Files {
    std::mutex mutex;
    size_t bytes = 0;
    std::map<std::string, std::pair<std::string, std::shared_ptr<const Value>>> by_path;
  };

  template <typename Value>
  Value& of() {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<void>& value = values_[typeid(Value)];
    if (!value) value = std::make_shared<Value>();
    return *static_cast<Value*>(value.get());
  }

 private:
  std::mutex mutex_;
  std::map<std::type_index, std::shared_ptr<void>> values_;
};

/// What `work_out` makes of a file, which is kept for as long as its text is the same. `memo` may
/// be null.
template <typename Value, typename WorkOut, typename BytesOf>
std::shared_ptr<const Value> remembered(Memo* memo, std::string_view path, std::string_view text,
                                        WorkOut work_out, BytesOf bytes_of) {
  constexpr size_t most_bytes = size_t{16} << 20;
  if (memo == nullptr) return work_out();
  auto& known = memo->of<Memo::Files<Value>>();
  std::unique_lock lock(known.mutex);
  const auto entry = known.by_path.find(std::string(path));
  if (entry != known.by_path.end() && entry->second.first == text) return entry->second.second;
  lock.unlock();
  std::shared_ptr<const Value> value = work_out();
  const size_t bytes = text.size() + bytes_of(*value);
  if (bytes > most_bytes) return value;
  lock.lock();
  if ((known.bytes += bytes) > most_bytes) {
    known.by_path.clear();
    known.bytes = bytes;
  }
  known.by_path[std::string(path)] = {std::string(text), value};
  return value;
}

}  // namespace rewright::finder

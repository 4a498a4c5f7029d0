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
template <typename Value, typename WorkOut>
std::shared_ptr<const Value> remembered(Memo* memo, std::string_view path, std::string_view text,
                                        WorkOut work_out) {
  // One that is larger would count against every later rule's memory.
  constexpr size_t largest = size_t{1} << 20;
  if (memo == nullptr || text.size() > largest) return work_out();
  auto& known = memo->of<Memo::Files<Value>>();
  std::unique_lock lock(known.mutex);
  auto& [old_text, value] = known.by_path[std::string(path)];
  if (value && old_text == text) return value;
  lock.unlock();
  std::shared_ptr<const Value> fresh = work_out();
  lock.lock();
  old_text = text;
  return value = std::move(fresh);
}

}  // namespace rewright::finder

#include "lang/python/index/class_order.h"

#include <algorithm>

namespace rewright::lang::python::index {

Meanings merge_orders(std::vector<Meanings> orders) {
  Meanings merged;
  const auto has_free_head = [&](const Meanings& order) {
    return std::ranges::none_of(orders, [&](const Meanings& other) {
      return std::ranges::count(other.begin() + 1, other.end(), order.front().identity,
                                &Meaning::identity) > 0;
    });
  };
  while (true) {
    std::erase_if(orders, [](const Meanings& order) { return order.empty(); });
    if (orders.empty()) return merged;
    const auto free = std::ranges::find_if(orders, has_free_head);
    merged.push_back((free != orders.end() ? *free : orders.front()).front());
    for (Meanings& order : orders) {
      std::erase_if(order,
                    [&](const Meaning& type) { return type.identity == merged.back().identity; });
    }
  }
}

}  // namespace rewright::lang::python::index

#include "lang/moves/type_reach.h"

namespace rewright::lang {

TypeReach::TypeReach(const syntax::Tokens& file, Signatures signatures)
    : signatures_(std::move(signatures)) {
  for (size_t at = 0; at < file.all.size(); ++at) {
    if (file.all[at].kind == syntax::Token::Kind::word) known_.emplace(file[at]);
  }
  pending_.assign(known_.begin(), known_.end());
  most_names_ = known_.size() + 400;
}

bool TypeReach::may_hold(std::string_view type) {
  for (; !known_.contains(type) && known_.size() < most_names_; pending_.pop_front()) {
    if (pending_.empty()) return false;
    for (const std::string& name : signatures_(pending_.front())) {
      if (const auto [entry, is_new] = known_.insert(name); is_new) pending_.emplace_back(*entry);
    }
  }
  return true;
}

}  // namespace rewright::lang

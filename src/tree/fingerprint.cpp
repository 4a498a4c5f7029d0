#include "rewright/tree/fingerprint.h"

#include <xxhash.h>

namespace rewright::tree {

Fingerprint fingerprint(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {bytes.size(), hash.high64, hash.low64};
}

}  // namespace rewright::tree

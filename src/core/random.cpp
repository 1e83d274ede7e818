#include <troupe/core/bytes.h>
#include <troupe/core/random.h>

namespace troupe {

Random Random::stream(std::uint64_t seed, std::string_view name) {
    // The seed is mixed first: XXH3 combines it with a short name so simply that near seeds and near names collide.
    return Random{hash_bytes(as_bytes(name), Random{seed}.next())};
}

} // namespace troupe

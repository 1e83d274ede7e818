#include "boundary.h"

#include <algorithm>

namespace troupe::capi {
namespace {

struct LastFailure {
    std::string words;
    const char* text = "";
};

// C has no other place for a reason that every binding can read.
thread_local LastFailure last_failure;

} // namespace

void refuse(const Error& error) { throw std::runtime_error{error.text()}; }

void note_failure() noexcept {
    last_failure.text = "error: out of memory";
    try {
        try {
            throw;
        } catch (const std::bad_alloc&) {
            return;
        } catch (const std::exception& failure) {
            last_failure.words = failure.what();
        }
        last_failure.text = last_failure.words.c_str();
    } catch (...) {
        last_failure.text = "error: a callback threw an exception";
    }
}

std::vector<Vec3> from_c(std::span<const TroupeVec3> points) {
    std::vector<Vec3> converted(points.size());
    std::ranges::transform(points, converted.begin(), [](TroupeVec3 point) { return from_c(point); });
    return converted;
}

brain::Cell from_c(const TroupeValue& value) {
    switch (value.type) {
    case TROUPE_UNSET: return {};
    case TROUPE_BOOL: return brain::to_cell(value.integer != 0);
    case TROUPE_INTEGER: return brain::to_cell(value.integer);
    case TROUPE_NUMBER: return brain::to_cell(value.number);
    case TROUPE_VECTOR: return brain::to_cell(from_c(value.vector));
    case TROUPE_AGENT: return brain::to_cell(from_c(value.agent));
    case TROUPE_NAME: return brain::to_cell(brain::Name::borrowed(&given(value.name, "the value's name")));
    default: refuse("there is no type of value " + std::to_string(value.type));
    }
}

TroupeValue to_c(const brain::Cell& cell) {
    static_assert(static_cast<int>(brain::Type::name) == TROUPE_NAME);
    TroupeValue value{};
    value.type = static_cast<std::int32_t>(cell.type);
    value.name = "";
    switch (cell.type) {
    case brain::Type::unset: break;
    case brain::Type::boolean: value.integer = cell.as<bool>() ? 1 : 0; break;
    case brain::Type::integer: value.integer = cell.as<std::int64_t>(); break;
    case brain::Type::number: value.number = cell.as<float>(); break;
    case brain::Type::vector: value.vector = to_c(cell.as<Vec3>()); break;
    case brain::Type::agent: value.agent = to_c(cell.as<EntityId>()); break;
    case brain::Type::name: value.name = cell.as<brain::Name>().c_str(); break;
    }
    return value;
}

} // namespace troupe::capi

const char* troupe_version() { return TROUPE_VERSION; }
const char* troupe_error() { return troupe::capi::last_failure.text; }

const void* troupe_bytes_data(const TroupeBytes* bytes) { return bytes != nullptr ? bytes->bytes.data() : nullptr; }
size_t troupe_bytes_size(const TroupeBytes* bytes) { return bytes != nullptr ? bytes->bytes.size() : 0; }
void troupe_bytes_destroy(TroupeBytes* bytes) { delete bytes; }

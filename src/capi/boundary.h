// How failures and values cross between C and C++.
//
// Inside the C API, and only there, a failure is thrown. guarded() catches it, with anything else, at the boundary.
#pragma once

#include <troupe/brain/ports.h>
#include <troupe/capi/troupe.h>
#include <troupe/core/bytes.h>
#include <troupe/core/result.h>

#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

struct TroupeBytes {
    troupe::Bytes bytes;
};

namespace troupe::capi {

[[noreturn]] void refuse(const Error& error);
[[noreturn]] inline void refuse(std::string cause) { refuse(Error{std::move(cause)}); }
/// For troupe_error(), from inside a catch block.
void note_failure() noexcept;

/// What the body returns, or 1 if that is nothing; and zero or null if it throws.
template <class Body>
auto guarded(Body body) noexcept {
    using Returned = std::conditional_t<std::is_void_v<decltype(body())>, std::int32_t, decltype(body())>;
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return Returned{1};
        } else {
            return body();
        }
    } catch (...) {
        note_failure();
        return Returned{};
    }
}

inline void must(const Result<void>& result) {
    if (!result) refuse(result.error());
}
template <class T>
T must(Result<T> result) {
    if (!result) refuse(result.error());
    return std::move(*result);
}

template <class T>
T& given(T* pointer, const char* what) {
    if (pointer == nullptr) refuse(std::string{what} + " is null");
    return *pointer;
}
template <class T>
std::span<T> given(T* first, std::size_t count, const char* what) {
    return count > 0 ? std::span{&given(first, what), count} : std::span<T>{};
}
inline std::string_view required_text(const char* text, const char* what) { return &given(text, what); }
inline std::string optional_text(const char* text) { return text != nullptr ? text : ""; }
inline ByteView given_bytes(const void* data, std::size_t size) {
    return given(static_cast<const std::byte*>(data), size, "the data");
}

inline Vec3 from_c(TroupeVec3 vector) { return {vector.x, vector.y, vector.z}; }
inline TroupeVec3 to_c(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline EntityId from_c(TroupeId id) { return {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32)}; }
inline TroupeId to_c(EntityId id) { return id ? TroupeId{id.generation} << 32 | id.index : 0; }
std::vector<Vec3> from_c(std::span<const TroupeVec3> points);
/// In both, a name points to the other's text.
brain::Cell from_c(const TroupeValue& value);
TroupeValue to_c(const brain::Cell& cell);

} // namespace troupe::capi

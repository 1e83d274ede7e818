// Unwrapping results in tests.
#pragma once

#include <troupe/core/result.h>

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace troupe::test {

/// The value of a result that must have succeeded. A failure ends the test with the error's text.
template <class T>
T must(Result<T> result) { // NOLINT(performance-unnecessary-value-param): all but Result<void> are moved from.
    if (!result) throw std::runtime_error(result.error().text());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// For EXPECT_TRUE: the result failed, and its text holds `part`.
template <class T>
testing::AssertionResult fails_with(const Result<T>& result, std::string_view part) {
    if (result) return testing::AssertionFailure() << "it succeeded";
    const std::string text = result.error().text();
    if (text.find(part) == std::string::npos) return testing::AssertionFailure() << "the error is: " << text;
    return testing::AssertionSuccess();
}

} // namespace troupe::test

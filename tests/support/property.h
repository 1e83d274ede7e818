// Seeded property tests: RapidCheck with a fixed seed, reporting through GoogleTest.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>
#include <utility>

namespace troupe::test {

/// Runs `property` on `cases` generated inputs, the same ones every time. Use RC_ASSERT inside it.
template <class Property>
void for_all(int cases, Property&& property) {
    rc::detail::TestParams params;
    params.seed = 20'260'101;
    params.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(std::forward<Property>(property), rc::detail::TestMetadata{}, params);
    if (result.template is<rc::detail::SuccessResult>()) return;
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    ADD_FAILURE() << report.str();
}

} // namespace troupe::test

// Estimates with their 95% confidence intervals.
#pragma once

#include <cstddef>
#include <span>

namespace troupe::cli {

struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// Wilson's interval, which unlike the normal one holds up near 0 and 1. There must be a trial.
Estimate estimate_rate(std::size_t successes, std::size_t trials);
/// Student's interval. There must be a sample; with only one, the ends are infinite.
Estimate estimate_mean(std::span<const double> samples);

} // namespace troupe::cli

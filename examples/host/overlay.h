// Stands for an engine's debug renderer. It draws from above, into an SVG file.
#pragma once

#include <troupe/world/debug_draw.h>

#include <fstream>
#include <iomanip>

class Overlay final : public troupe::DebugDraw {
public:
    explicit Overlay(const char* path) : file_(path) {
        file_ << R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-16 -16 32 32" style="background:#14181c">)"
              << std::hex << std::setfill('0');
    }
    ~Overlay() override { file_ << "</svg>\n"; }

    void line(troupe::Vec3 from, troupe::Vec3 to, troupe::Colour colour) override {
        file_ << "<path d='M" << from.x << ' ' << from.z << 'L' << to.x << ' ' << to.z
              << "' stroke-width='0.05' stroke='#" << std::setw(6) << colour << "'/>\n";
        ++lines;
    }

    int lines = 0;

private:
    std::ofstream file_;
};

#include "client.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <stdexcept>
#include <thread>

namespace troupe::test {
namespace {

constexpr std::chrono::seconds patience{60};

std::size_t big_endian(std::string_view bytes) {
    std::size_t value = 0;
    for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
}

int status_of(const std::string& head) { return head.starts_with("HTTP/1.1 ") ? std::stoi(head.substr(9)) : 0; }

} // namespace

void await(FunctionRef<bool()> is_done) {
    const auto end = std::chrono::steady_clock::now() + patience;
    while (!is_done()) {
        if (std::chrono::steady_clock::now() > end) throw std::runtime_error("the server never got there");
        std::this_thread::yield();
    }
}

Address::Address(const inspect::Inspector& inspector) {
    const std::string rest = inspector.url().substr(std::string_view{"http://"}.size());
    host = rest.substr(0, rest.find('/'));
    root = rest.substr(host.size());
    port = std::stoi(host.substr(host.find(':') + 1));
}

Socket::Socket(const Address& address) : handle_(socket(AF_INET, SOCK_STREAM, 0)) {
    const timeval timeout{patience.count(), 0};
    const int small = 4096; // So that a client which does not read is soon full.
    setsockopt(handle_, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(handle_, SOL_SOCKET, SO_RCVBUF, &small, sizeof small);
    sockaddr_in place{};
    place.sin_family = AF_INET;
    place.sin_port = htons(static_cast<std::uint16_t>(address.port));
    place.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (handle_ < 0 || connect(handle_, reinterpret_cast<const sockaddr*>(&place), sizeof place) != 0)
        throw std::runtime_error("cannot connect");
}

Socket::~Socket() { close(handle_); }

bool Socket::send(std::string_view bytes) const {
    return ::send(handle_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

std::string Socket::receive(std::size_t count) const {
    std::string bytes(count, '\0');
    const ssize_t got = count == 0 ? 0 : recv(handle_, bytes.data(), count, MSG_WAITALL);
    if (got < 0 && errno == EAGAIN) throw std::runtime_error("the server says nothing");
    bytes.resize(std::max<ssize_t>(got, 0));
    return bytes;
}

std::string Socket::receive_head() const {
    std::string head;
    while (!head.ends_with("\r\n\r\n")) {
        const std::string letter = receive(1);
        if (letter.empty()) break;
        head += letter;
    }
    return head;
}

std::string Request::text(const Address& address) const {
    std::string head = method + " " + target + " HTTP/1.1\r\nHost: " + (host.empty() ? address.host : host) + "\r\n";
    if (!origin.empty()) head += "Origin: " + origin + "\r\n";
    if (upgrades) {
        head += "Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    }
    return head + "\r\n";
}

Response fetch(const Address& address, const Request& request) {
    const Socket socket{address};
    socket.send(request.text(address));
    const std::string head = socket.receive_head();
    return {status_of(head), head, status_of(head) == 101 ? "" : socket.receive(1 << 20)};
}

Page::Page(const inspect::Inspector& inspector) : socket_(Address{inspector}) {
    const Address address{inspector};
    const Request request{.target = address.root + "socket", .origin = "http://" + address.host, .upgrades = true};
    socket_.send(request.text(address));
    if (status_of(socket_.receive_head()) != 101) throw std::runtime_error("the WebSocket was refused");
    next("menu");
}

bool Page::say(std::string_view message) const {
    const std::size_t size = message.size();
    const int size_bytes = size < 126 ? 0 : size < 0x10000 ? 2 : 8;
    std::string head{'\x81', static_cast<char>(0x80 | (size_bytes == 0 ? size : size_bytes == 2 ? 126 : 127))};
    for (int byte = size_bytes - 1; byte >= 0; --byte) head += static_cast<char>(size >> (8 * byte));
    return socket_.send(head.append(4, '\0').append(message)); // A mask of zeros changes nothing.
}

// Messages are taken in turn, so once nonsense has been answered, what came before it has been obeyed.
void Page::order(std::string_view message) {
    say(message);
    say(R"({"type": "nonsense"})");
    for (std::optional<Record> packet = receive(); packet; packet = receive()) {
        if ((*packet)["/text"].ends_with("its type is unknown.")) return;
        unread_.push_back(*packet);
    }
    throw std::runtime_error("the server has closed");
}

Record Page::next(std::string_view type) {
    while (true) {
        const std::optional<Record> packet = unread_.empty() ? receive() : unread_.front();
        if (!unread_.empty()) unread_.erase(unread_.begin());
        if (!packet) throw std::runtime_error("the server has closed");
        if (packet->at("/type") == type) return *packet;
    }
}

int Page::closing_code() {
    while (receive()) {
    }
    return closing_code_;
}

std::optional<Record> Page::receive() {
    constexpr int binary = 2;
    constexpr int closing = 8;
    for (std::string head = socket_.receive(2); head.size() == 2; head = socket_.receive(2)) {
        std::size_t size = big_endian(head.substr(1));
        if (size >= 126) size = big_endian(socket_.receive(size == 126 ? 2 : 8));
        const std::string content = socket_.receive(size);
        const int kind = head[0] & 0x0f;
        if (kind == closing) {
            closing_code_ = static_cast<int>(big_endian(content.substr(0, 2)));
            break;
        }
        if (kind != binary) continue;
        const std::size_t length = big_endian(std::string{content.rend() - 4, content.rend()});
        Record packet = parse_json_lines(content.substr(4, length)).at(0);
        if (packet.at("/type") == "frame") say(R"({"type": "ack"})");
        return packet;
    }
    return std::nullopt;
}

} // namespace troupe::test

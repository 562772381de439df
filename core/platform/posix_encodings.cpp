#include "core/platform/encodings.h"

#include <QScopeGuard>

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

namespace leto::platform {

std::optional<Converted> convertToUtf8(std::string_view bytes, const std::string &encoding)
{
    // A suffix such as //IGNORE would make iconv drop invalid bytes.
    iconv_t converter = iconv_open("UTF-8", encoding.substr(0, encoding.find('/')).c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        return std::nullopt;
    const auto closer = qScopeGuard([converter] { iconv_close(converter); });

    Converted text;
    char *in = const_cast<char *>(bytes.data());
    std::size_t inLeft = bytes.size();
    for (bool isFlushed = false; !isFlushed && text.isValid;) {
        std::array<char, 16384> buffer;
        char *out = buffer.data();
        std::size_t outLeft = buffer.size();
        isFlushed = inLeft == 0;
        text.isValid =
            iconv(converter, isFlushed ? nullptr : &in, &inLeft, &out, &outLeft) != std::size_t(-1) || errno == E2BIG;
        text.utf8.append(buffer.data(), out);
    }
    return text;
}

} // namespace leto::platform

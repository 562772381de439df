#pragma once

#include "core/model/result.h"

#include <QStringList>

namespace leto {

/// The bytes as valid UTF-8 with no NUL and no byte order mark. They are taken to be in the encoding that their mark
/// says, else in the named one (any that iconv knows), else in UTF-8. An error names the line.
Result<std::string> decodeText(std::string_view bytes, std::string_view encoding = {});
/// The same without a copy: a part of the bytes or, if they had to be converted, of `converted`.
Result<std::string_view> decodeText(std::string_view bytes, std::string_view encoding, std::string &converted);

std::string_view withoutUtf8Mark(std::string_view text);

/// Names to offer in a list.
QStringList commonEncodings();

} // namespace leto

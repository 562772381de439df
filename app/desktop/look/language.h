#pragma once

#include "core/model/names.h"

#include <QStringList>

namespace leto {

enum class Language { System, English, Chinese };

template<>
struct EnumNames<Language> {
    static constexpr std::array<std::string_view, 3> values{"system", "en", "zh_CN"};
};

/// Makes tr() speak that language, in Qt's own dialogs too. Widgets that exist keep their texts.
void applyLanguage(Language language);
Language currentLanguage();

/// The first of a user's languages, given as tags such as "zh-CN", that Leto speaks; else English.
Language preferredLanguage(const QStringList &tags);

} // namespace leto

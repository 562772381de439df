#include "app/desktop/look/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace leto {
namespace {

// Qt's Chinese spells these keys out. Leto's own translation, which is asked first, names them as keyboards do.
[[maybe_unused]] constexpr std::array KeyNames{
    QT_TRANSLATE_NOOP("QShortcut", "Return"), QT_TRANSLATE_NOOP("QShortcut", "Up"),
    QT_TRANSLATE_NOOP("QShortcut", "Down"), QT_TRANSLATE_NOOP("QShortcut", "Left"),
    QT_TRANSLATE_NOOP("QShortcut", "Right")};

Language &chosenLanguage()
{
    static Language language = Language::System;
    return language;
}

void installTranslation(const QString &file, const QString &folder)
{
    auto *translator = new QTranslator(QCoreApplication::instance());
    if (translator->load(file, folder))
        QCoreApplication::installTranslator(translator);
}

} // namespace

void applyLanguage(Language language)
{
    chosenLanguage() = language;
    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator *>(Qt::FindDirectChildrenOnly));
    const QLocale system = QLocale::system();
    if ((language == Language::System ? preferredLanguage(system.uiLanguages()) : language) == Language::English) {
        QLocale::setDefault(system.language() == QLocale::Chinese ? QLocale(QLocale::English) : system);
        return;
    }
    QLocale::setDefault(QLocale(QLocale::Chinese, QLocale::China));
    installTranslation("qtbase_zh_CN", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    installTranslation("leto_zh_CN", ":/translations");
}

Language currentLanguage()
{
    return chosenLanguage();
}

Language preferredLanguage(const QStringList &tags)
{
    for (const QString &tag : tags) {
        const QLocale locale(tag);
        if (locale.language() == QLocale::Chinese && locale.script() == QLocale::SimplifiedHanScript)
            return Language::Chinese;
        if (locale.language() == QLocale::English)
            break;
    }
    return Language::English;
}

} // namespace leto

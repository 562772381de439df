#pragma once

#include "app/desktop/look/language.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/shell/tab_key.h"
#include "core/lifecycle/lifecycle.h"

#include <QThreadPool>
#include <QVariantMap>

namespace leto {

struct SavedTab {
    TabKey key;
    QVariantMap state{};
    bool isInFront = false;

    bool operator==(const SavedTab &) const = default;
};

/// What was open on one store.
struct Session {
    std::vector<SavedTab> tabs{};
    QStringList openTreeRows{};
    /// See ProposalNews::told().
    QVariantMap told{};

    bool operator==(const Session &) const = default;
};

/// What comes back after a restart.
struct Settings {
    QByteArray geometry{};
    QByteArray splitter{};
    Appearance appearance = Appearance::System;
    Session session{};
    Language language = Language::System;

    bool operator==(const Settings &) const = default;
};

/// The settings of the window on one store, in a file that only its owner can read and that all stores share.
class SettingsFile {
public:
    /// In the system's place for configuration.
    static QString defaultPath();
    /// It is needed before anything that has a text, and so before there is a store.
    static Language savedLanguage(const QString &path = defaultPath());

    /// Reads the file. What is missing or damaged has its default.
    SettingsFile(Lifecycle &lifecycle, QString storeLocation, QString path = defaultPath());

    const Settings &settings() const { return m_settings; }
    /// Writes in the background; closing the lifecycle waits for that.
    void save(Settings settings);

private:
    const QString m_location;
    const QString m_path;
    Settings m_settings;
    QThreadPool m_writer;
    Lifecycle::Registration m_registration;
};

} // namespace leto

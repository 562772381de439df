#pragma once

#include "core/model/palette.h"

#include <QIcon>

namespace leto {

/// Each is a file in resources/icons.
enum class Icon {
    Add,
    App,
    ArrowDown,
    ArrowLeft,
    ArrowRight,
    ArrowUp,
    Check,
    ChevronDown,
    ChevronRight,
    Clock,
    Close,
    Cluster,
    Compare,
    Copy,
    Delete,
    Document,
    Draft,
    Edit,
    Environment,
    Error,
    Export,
    Filter,
    Gray,
    History,
    Import,
    Info,
    Key,
    Link,
    Lock,
    More,
    Namespace,
    Note,
    Open,
    Panel,
    Plan,
    Proposal,
    Public,
    Redo,
    Replace,
    Review,
    Rollback,
    Save,
    Search,
    Server,
    Settings,
    Store,
    Undo,
    User,
    Warning,
};

/// Drawn in the theme's colours at the time of painting, so it need not be set again when the theme changes.
QIcon iconOf(Icon icon, std::optional<Tone> tone = {});

QIcon applicationIcon();

} // namespace leto

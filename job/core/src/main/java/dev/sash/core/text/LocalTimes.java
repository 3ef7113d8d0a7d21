package dev.sash.core.text;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** Places local times in a zone. */
final class LocalTimes {
    private LocalTimes() {}

    /** The one offset that a local time has. One in a daylight-saving gap or overlap is refused. */
    static ZoneOffset offset(LocalDateTime local, ZoneId zone, String text) {
        if (zone instanceof ZoneOffset fixed) {
            return fixed;
        }
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() == 1) {
            return offsets.get(0);
        }
        String problem = offsets.isEmpty()
                ? "does not exist in " + zone + ", where the clocks skip it"
                : "comes twice in " + zone + ", at " + offsets.get(0) + " and at " + offsets.get(1);
        throw BadText.of(text, problem + ": write its offset, or give --zone a fixed one");
    }
}

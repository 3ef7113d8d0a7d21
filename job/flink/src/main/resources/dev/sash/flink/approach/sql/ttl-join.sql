-- A regular join that forgets by Flink's idle-state TTL. An anti join is a LEFT join without its pairs.

-- Flink stores equal rows as one entry with one TTL. The times and serials are selected to keep records apart.
SELECT /*+ STATE_TTL('l' = ${left_ttl}, 'r' = ${right_ttl}) */
    COALESCE(l.`key`, r.`key`) AS `key`,
    COALESCE(l.time_ms, r.time_ms) AS time_ms,
    l.content AS left_content,
    r.content AS right_content,
    l.serial AS left_serial,
    r.serial AS right_serial
FROM lefts AS l
${side} JOIN rights AS r ON l.`key` = r.`key`
WHERE ${wanted};

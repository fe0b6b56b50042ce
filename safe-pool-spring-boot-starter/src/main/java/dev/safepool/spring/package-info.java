/**
 * Puts safe-pool behind Spring Boot's task executor and scheduler.
 *
 * <p>One jar serves Boot 2.7, 3 and 4. It is compiled against the oldest, so it reaches what only later ones have by
 * name, and overrides some of their methods without saying so.
 */
package dev.safepool.spring;

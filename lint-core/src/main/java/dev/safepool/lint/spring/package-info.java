/** What Spring does at run time: which executor each piece of work gets, and how configuration sets pools up. */
package dev.safepool.lint.spring;

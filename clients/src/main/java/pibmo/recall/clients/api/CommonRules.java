package pibmo.recall.clients.api;

import static pibmo.recall.agent.source.RuleClass.APP_CODE;
import static pibmo.recall.agent.source.RuleClass.CACHE;
import static pibmo.recall.agent.source.RuleClass.CREDENTIAL;
import static pibmo.recall.agent.source.RuleClass.RUNTIME;
import static pibmo.recall.agent.source.RuleClass.SETTINGS;
import static pibmo.recall.agent.source.RuleClass.UNLISTED;

import java.util.List;
import pibmo.recall.agent.source.Rule;

/**
 * Lists the rules for every client, since a skill, a plugin or one client's folder inside another's can hold any of
 * these.
 */
public final class CommonRules {
    private static final List<Rule> TABLE = Rule.table(
            CREDENTIAL.rules("""
                    shell{-,_}snapshots*/  session-env*/  antigravity-browser-profile*/  .ssh/
                    auth.json*  auth{-,_,.}*.json  *{-,_,.}auth.json  *credentials*.json*  credentials  .credentials*
                    *oauth_creds*  *google_accounts*  *oauth-token  *oauth-token*.json*  client_secret*.json
                    token  *{-,_,.}token  token{,s}.json  *{-,_,.}token{,s}.json
                    *.{key,pem,p12,pfx,age}  id_{rsa,dsa,ecdsa,ed25519}*
                    .env  .env{.,-,_}*  *.env  .envrc  .netrc  .npmrc  .pypirc  .git-credentials"""),
            // The top of a source is where logins lie and where people copy them, under any name.
            CREDENTIAL.rules("/*auth*.json*  /{,.}auth  /*credentials*  /*oauth-token*  /*.{key,age}.*"),
            // A process's memory holds every secret that it has read, and the crash reports of Node and Java hold its
            // environment.
            CREDENTIAL.rules("""
                    *.{heapsnapshot,heaptimeline}*  *.{hprof,core,coredump}  core  vgcore
                    {core,core.*,*.core,*.coredump,*.hprof,*.dmp,*.mdmp}.{gz,zst,lz4,xz,bz2}
                    report.????????.??????.*.json  hs_err_pid*.log"""),
            SETTINGS.rules("""
                    settings.json*  settings{-,_,.}*.json  config.toml*  *{-,_,.}config.toml  config{-,_,.}*.toml
                    {,.}mcp.json*  {,.}mcp{-,_,.}*.json  *{-,_,.}mcp.json  *{-,_}mcp{-,_}config.json
                    .claude.json*  /*claude*.json  /*claude.json*  /*settings*.json*  /*config*.toml*"""),
            APP_CODE.rules("node_modules/  .venv/  .git/"),
            APP_CODE.rulesOutsideTranscripts("site-packages/  *.{gguf,safetensors,litertlm}  ggml-*.bin"),
            CACHE.rulesOutsideTranscripts(".npm/  {,.}npm{-,_}cache/  _cacache/  _npx/  .pnpm-store/"),
            CACHE.rules("__pycache__/  .DS_Store"),
            RUNTIME.rules("*.lock  *.pid  *.sock  *.{dmp,mdmp}  *.{db,sqlite,sqlite3}-shm  .recall-draft-*"),
            // Only a restore makes these.
            RUNTIME.rules("*.{db,vscdb}.extract/  /recall-import/"));

    private CommonRules() {}

    /** A client's own rules, after which nothing else is kept. */
    public static List<Rule> only(List<Rule> own) {
        return Rule.table(own, TABLE, UNLISTED.rules("*/  *"));
    }

    /** A client's own rules, followed by these. */
    public static List<Rule> after(List<Rule> own) {
        return Rule.table(own, TABLE);
    }
}

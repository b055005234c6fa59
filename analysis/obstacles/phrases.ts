/** What walls and error pages say, in the web's commonest languages. All are matched against lower-case text. */

const anywhere = (...phrases: string[]): RegExp => new RegExp(phrases.join('|'), 'u');

/** Matches a title only if it says nothing else, so that an article about the thing is not taken for the thing. */
const whole = (...phrases: string[]): RegExp => new RegExp(`^(?:${phrases.join('|')})[\\s.!?…。！]*$`, 'u');

export const CHALLENGE_TITLE = whole(
  'just a moment|one more step|one moment,? please|attention required|access denied|request (?:rejected|blocked)',
  '(?:security|robot|bot|browser) (?:check|verification|checkpoint)|human verification|verification required',
  'client challenge|pardon our interruption|ddos-guard|(?:403 )?forbidden',
  'are you (?:a )?(?:robot|human)|robot or human|making sure you.re not a bot|checking your browser.*',
  'access to this page has been denied|(?:sorry, )?you have been blocked',
  'nur einen moment|un (?:instant|momento)|um momento|один момент|вы не робот|请稍候|安全验证|しばらくお待ちください',
);

export const CHALLENGE_PLEA = anywhere(
  '(?:verify|verifying|confirm|prove|make sure) (?:that )?you(?: are|.re) (?:a human|human|not a (?:ro)?bot)',
  'checking (?:your browser before|if the site connection)|review the security of your connection',
  'unusual (?:traffic|activity) from your|enable javascript and cookies to continue|press (?:&|and) hold to confirm',
  'complete the (?:security check|captcha) (?:below|to)|incapsula incident|permission to access .* on this server',
  'dass sie (?:ein mensch|kein roboter) sind|que vous (?:êtes (?:un )?humain|n.êtes pas un robot)|que no eres un robot',
  'что вы не робот|您是真人|人間であることを確認',
);

const SORRY = '(?:(?:oops|whoops|sorry|uh.oh|we.re sorry)[\\s,.!…:-]*)?';
const NOT_FOUND = [
  '(?:(?:this|that|the) )?(?:(?:requested )?(?:web ?)?(?:page|file|article|post|product|content|url|document) )?' +
    '(?:you.{0,30} (?:for|requested) )?' +
    '(?:(?:was |is )?not found|(?:can.?t|cannot|could ?n.t|could not) be found|(?:does ?n.t|does not|no longer) exists?' +
    '|(?:is )?no longer available|has been (?:removed|deleted))',
  'we (?:can.?t|cannot|could ?n.t|could not) find (?:that|the|this) page.{0,30}|nothing (?:was )?found|page unavailable',
  '(?:die )?seite (?:wurde )?nicht gefunden|page (?:introuvable|non trouvée)|p[aá]gina (?:no|não) encontrada',
  'pagina (?:non trovata|niet gevonden)|nie znaleziono strony|страница не найдена|sayfa bulunamadı',
  '页面(?:不存在|未找到)|找不到(?:页面|網頁)|(?:お探しの)?ページ[はが]見つかりません(?:でした)?|페이지를 찾을 수 없습니다|الصفحة غير موجودة',
].join('|');
const CODE = '(?:(?:http |error |fehler |erreur |ошибка )?(?:404|410)(?: error)?)';

export const GONE_TITLE = whole(
  `${SORRY}(?:${CODE}[\\s:.,!–—-]*)?(?:${NOT_FOUND})(?:[\\s(–—-]*${CODE}\\)?)?`,
  `${SORRY}${CODE}`,
  '(?:this )?account (?:has been )?suspended',
);

export const PARKED = anywhere(
  '(?:this|the) domain(?: name)?(?: \\S+)? (?:is|may be|might be) (?:for sale|parked|available for purchase)',
  '^buy this domain|this domain(?: name)? has expired|^\\S+\\.[a-z]{2,} is for sale|this (?:web )?page is parked',
  'diese domain (?:steht zum verkauf|kann gekauft werden|kaufen)|ce (?:nom de )?domaine est à vendre',
);

export const SIGN_IN_TITLE = anywhere(
  '^(?:please |member |user |account )?(?:(?:sign|log)[ -]?(?:in|on)|log into|authentication required)\\b',
  '^(?:anmeld(?:en|ung)|connexion|se connecter|iniciar sesión|accedi|entrar|inloggen|вход|войти|登录|ログイン|로그인)$',
);

export const PAYWALL_PLEA = anywhere(
  '(?:subscribe|sign (?:in|up)|log ?in|register|create (?:a|an|your) (?:free )?account|become a \\w+)' +
    '.{0,40} to (?:(?:continue|keep) reading|(?:read|unlock|view|see) (?:the (?:full|rest|whole)|this (?:article|story|post|page|content)))',
  'to (?:continue|keep) reading.{0,30}(?:subscribe|sign (?:in|up)|log ?in|register)',
  'this (?:article|story|post|content) is (?:only )?(?:available |reserved |exclusive )?(?:only )?(?:for|to) (?:our )?(?:paid |paying |premium )?(?:subscribers|members)',
  'réservée? (?:aux|à nos) abonnés|nur für abonnenten|exclusivo para (?:suscriptores|assinantes)|riservato agli abbonati',
  '有料会員限定|только (?:для )?подписчик',
);

export const CONSENT_TITLE = anywhere(
  '^(?:before you (?:continue|go on)|we (?:value|respect|care about) your privacy|your privacy choices|cookie ?(?:wall|consent)$)',
  '^(?:bevor sie (?:zu|fortfahren)|avant d.accéder|avant de continuer|antes de (?:ir a|continuar)|prima di continuare|voordat je)',
);

export const CONSENT_TOPIC = anywhere('cookie|consent|einwilligung|zustimm|tracking|куки');

export const CONSENT_BUTTON = anywhere(
  '^(?:i |yes, i )?(?:accept|agree|allow all)|akzeptieren|zustimmen|einverstanden|accepter|j.accepte|aceptar|aceitar|accetta|akkoord|принять|同意',
);

export const SCRIPT_PLEA = anywhere(
  '(?:enable|turn on|activate|needs?|requires?|without|aktivieren|activer|activez|activa|habilit[ae]|включите|启用).{0,30}javascript',
  'javascript.{0,30}(?:required|disabled|enabled|turned off|not available|aktivier|désactivé|を有効)',
);

export const LOADING = whole(
  '(?:loading|please wait|wird geladen|chargement|cargando|загрузка|加载中|読み込み中).{0,30}',
);

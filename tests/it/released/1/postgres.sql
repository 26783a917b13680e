-- A database as commit 68554ff wrote it, with sample data. Never change it to suit a later schema.
-- Replace http://platform.invalid with the platform's issuer, here and in postgres.json, which has the
-- credentials and what that commit answered. The tool's RSA key is left out, so a start makes one.
CREATE FUNCTION public.refuse_message_edit() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION 'a stored message cannot be edited';
END
$$;
CREATE FUNCTION public.tally_export() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF OLD.status IN ('delivered', 'dead', 'cancelled') THEN
        INSERT INTO tallies VALUES (OLD.destination, OLD.status, -1);
    END IF;
    IF NEW.status IN ('delivered', 'dead', 'cancelled') THEN
        INSERT INTO tallies VALUES (NEW.destination, NEW.status, 1);
    END IF;
    RETURN NULL;
END
$$;
CREATE FUNCTION public.tally_session() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO tallies
    SELECT 'sessions', status, amount FROM (VALUES
        ('ended', (NEW.completed_at IS NOT NULL)::int - (OLD.completed_at IS NOT NULL)::int),
        ('exported', (NEW.exported_at IS NOT NULL)::int - (OLD.exported_at IS NOT NULL)::int)
    ) AS change (status, amount)
    WHERE amount <> 0;
    RETURN NULL;
END
$$;
CREATE TABLE public.__diesel_schema_migrations (
    version character varying(50) NOT NULL,
    run_on timestamp without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.alert_notices (
    id bigint NOT NULL,
    channel text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL,
    notice jsonb NOT NULL
);
ALTER TABLE public.alert_notices ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.alert_notices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.api_keys (
    id text NOT NULL,
    role text NOT NULL,
    name text,
    hash text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone
);
CREATE TABLE public.artifacts (
    session_id uuid NOT NULL,
    turn_number integer NOT NULL,
    kind text NOT NULL,
    version integer NOT NULL,
    content jsonb NOT NULL,
    CONSTRAINT artifacts_version_check CHECK ((version >= 1))
);
CREATE TABLE public.chat_messages (
    id uuid NOT NULL,
    session_id uuid NOT NULL,
    turn_number integer NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ai_probability double precision,
    ai_verdict text,
    ai_confidence text,
    flags jsonb,
    metrics jsonb,
    metadata jsonb,
    content text NOT NULL,
    CONSTRAINT chat_messages_ai_probability_check CHECK (((ai_probability >= (0)::double precision) AND (ai_probability <= (1)::double precision))),
    CONSTRAINT chat_messages_role_check CHECK ((role = ANY (ARRAY['student'::text, 'tutor'::text]))),
    CONSTRAINT chat_messages_turn_number_check CHECK ((turn_number >= 1))
);
CREATE TABLE public.chat_sessions (
    id uuid NOT NULL,
    mode text NOT NULL,
    status text NOT NULL,
    locale text NOT NULL,
    max_turns integer,
    interactions_remaining integer,
    student_messages integer NOT NULL,
    overtaken_turns integer NOT NULL,
    flagged boolean NOT NULL,
    retry_count integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    last_activity_at timestamp with time zone NOT NULL,
    completed_at timestamp with time zone,
    exported_at timestamp with time zone,
    persona text NOT NULL,
    student_id text NOT NULL,
    student_external_id text,
    student_name text,
    student_email text,
    chapter_id text,
    chapter_title text,
    course_id text,
    question_id text,
    question_text text,
    expected_answer text,
    chapter_content text,
    is_trial boolean DEFAULT false NOT NULL,
    with_analyst jsonb,
    activity_id uuid,
    is_set_aside boolean DEFAULT false NOT NULL,
    CONSTRAINT chat_sessions_check CHECK (((interactions_remaining >= 0) AND (interactions_remaining <= max_turns))),
    CONSTRAINT chat_sessions_status_check CHECK ((status = ANY (ARRAY['active'::text, 'abandoned'::text, 'completed'::text, 'export_failed'::text, 'exported'::text])))
)
WITH (fillfactor='80');
CREATE TABLE public.erasures (
    id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    student_hash text NOT NULL,
    sessions integer NOT NULL,
    messages integer NOT NULL
);
ALTER TABLE public.erasures ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.erasures_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.export_attempts (
    result text NOT NULL,
    at timestamp with time zone NOT NULL,
    destination text NOT NULL,
    amount integer NOT NULL
);
CREATE TABLE public.export_destinations (
    name text NOT NULL,
    paused boolean NOT NULL,
    resumed_at timestamp with time zone,
    probe_at timestamp with time zone,
    probed_at timestamp with time zone,
    held_since timestamp with time zone,
    hold_cause jsonb,
    released_at timestamp with time zone
);
CREATE TABLE public.export_queue (
    id uuid NOT NULL,
    session_id uuid NOT NULL,
    destination text NOT NULL,
    status text NOT NULL,
    retry_count integer NOT NULL,
    claims integer NOT NULL,
    next_retry_at timestamp with time zone,
    lease_expires_at timestamp with time zone,
    not_before timestamp with time zone,
    queued_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone NOT NULL,
    last_error jsonb,
    receipt jsonb,
    payload jsonb,
    CONSTRAINT export_queue_check CHECK (((next_retry_at IS NOT NULL) = (status = ANY (ARRAY['pending'::text, 'failed'::text])))),
    CONSTRAINT export_queue_check1 CHECK (((lease_expires_at IS NOT NULL) = (status = 'processing'::text))),
    CONSTRAINT export_queue_status_check CHECK ((status = ANY (ARRAY['pending'::text, 'processing'::text, 'failed'::text, 'delivered'::text, 'dead'::text, 'cancelled'::text])))
);
CREATE TABLE public.lti_activities (
    id uuid NOT NULL,
    issuer text NOT NULL,
    course_id text NOT NULL,
    link_id text NOT NULL,
    client_id text NOT NULL,
    course_title text,
    title text,
    description text,
    line_item text,
    draft_id uuid,
    author text,
    plan jsonb,
    is_scored boolean NOT NULL,
    is_borrowed boolean NOT NULL
);
CREATE TABLE public.lti_drafts (
    id uuid NOT NULL,
    issuer text NOT NULL,
    course_id text NOT NULL,
    author text,
    plan jsonb NOT NULL
);
CREATE TABLE public.lti_platforms (
    issuer text NOT NULL,
    client_id text NOT NULL,
    deployment_ids jsonb NOT NULL,
    auth_url text NOT NULL,
    token_url text NOT NULL,
    keys_url text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.lti_tickets (
    hash text NOT NULL,
    holder text,
    pass jsonb,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.memories (
    id bigint NOT NULL,
    session_id uuid NOT NULL,
    turn_number integer NOT NULL,
    kind text NOT NULL,
    part integer NOT NULL,
    passage text NOT NULL,
    words text NOT NULL,
    lexemes tsvector GENERATED ALWAYS AS (to_tsvector('simple'::regconfig, words)) STORED
);
ALTER TABLE public.memories ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.memories_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.observations (
    session_id uuid NOT NULL,
    turn_number integer NOT NULL,
    cognitive_model jsonb NOT NULL
);
CREATE TABLE public.open_alerts (
    kind text NOT NULL,
    destination text NOT NULL,
    raised_at timestamp with time zone NOT NULL,
    sent_at timestamp with time zone
);
CREATE TABLE public.research_turns (
    session_id uuid NOT NULL,
    turn_number integer NOT NULL,
    record jsonb NOT NULL
);
CREATE TABLE public.session_events (
    id bigint NOT NULL,
    session_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    type text NOT NULL,
    actor text NOT NULL,
    data jsonb NOT NULL
);
ALTER TABLE public.session_events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.session_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.shared_values (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.sign_ins (
    hash text NOT NULL,
    key_id text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.tallies (
    subject text NOT NULL,
    status text NOT NULL,
    amount integer NOT NULL
);
INSERT INTO public.__diesel_schema_migrations VALUES ('20261225000000', '2026-12-29 13:21:21.989911');
INSERT INTO public.__diesel_schema_migrations VALUES ('20261225120000', '2026-12-29 13:21:21.989911');
INSERT INTO public.__diesel_schema_migrations VALUES ('20261225160000', '2026-12-29 13:21:21.989911');
INSERT INTO public.__diesel_schema_migrations VALUES ('20261225170000', '2026-12-29 13:21:21.989911');
INSERT INTO public.__diesel_schema_migrations VALUES ('20261225190000', '2026-12-29 13:21:21.989911');
INSERT INTO public.api_keys VALUES ('5a6fea57', 'admin', 'Sample key', 'RcYHb0afU-D6xHKx1y_OG2bCcGG8li2b6C749c15EzU', '2026-12-29 13:21:22.748789+00', NULL);
INSERT INTO public.artifacts VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 2, 'question', 1, '{"context": "Small teams.", "problem": "Nobody has measured it.", "elements": [{"name": "Population", "value": "Teams"}], "markdown": "# Research question\n\nDo assistants shorten sprints?\n\n## Context\n\nSmall teams.\n\n## Problem\n\nNobody has measured it.\n\n## Contribution\n\nA measure.\n\n## PICO elements\n\n- Population: Teams\n", "question": "Do assistants shorten sprints?", "framework": "PICO", "contribution": "A measure."}');
INSERT INTO public.artifacts VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 3, 'literature', 1, '{"works": [{"id": "https://openalex.example/W1", "doi": "10.5555/real.1", "year": 2024, "title": "Assistants and sprint times", "venue": "Journal of Stand-ins", "number": 1, "authors": ["A. Example"], "is_retracted": false, "cited_by_count": 7}, {"id": "https://openalex.example/W2", "doi": "10.5555/real.2", "year": 2024, "title": "Assistants double all output", "venue": "Journal of Stand-ins", "number": 2, "authors": ["B. Sample"], "is_retracted": true, "cited_by_count": 7}, {"id": "https://openalex.example/W3", "doi": null, "year": null, "title": "Bare", "venue": null, "number": 3, "authors": [], "is_retracted": false, "cited_by_count": null}], "search": "found", "summary": "The evidence is thin.", "is_empty": false, "keywords": "llm sprint productivity", "markdown": "# Literature\n\nThe evidence is thin.\n\n## In support\n\n- [1] Teams were faster.\n\n## Against\n\n- [2] (retracted) It claimed too much.\n\n## Works that OpenAlex found for \"llm sprint productivity\"\n\n- [1] A. Example (2024). Assistants and sprint times. Journal of Stand-ins. https://doi.org/10.5555/real.1\n- [2] (retracted) B. Sample (2024). Assistants double all output. Journal of Stand-ins. https://doi.org/10.5555/real.2\n- [3] Bare. https://openalex.example/W3\n", "opposing": [{"work": 2, "finding": "It claimed too much."}], "supporting": [{"work": 1, "finding": "Teams were faster."}]}');
INSERT INTO public.artifacts VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 4, 'article', 1, '{"title": "Assistants and sprints", "missing": ["A check of the method, for the question as it now stands."], "markdown": "# Assistants and sprints\n\n## Introduction\n\nTeams were faster [1].\n\n## References\n\n- [1] A. Example (2024). Assistants and sprint times. Journal of Stand-ins. https://doi.org/10.5555/real.1\n- [2] (retracted) B. Sample (2024). Assistants double all output. Journal of Stand-ins. https://doi.org/10.5555/real.2\n- [3] Bare. https://openalex.example/W3\n\n## Still missing\n\n- A check of the method, for the question as it now stands.\n", "objections": [], "references": [{"id": "https://openalex.example/W1", "doi": "10.5555/real.1", "year": 2024, "title": "Assistants and sprint times", "venue": "Journal of Stand-ins", "number": 1, "authors": ["A. Example"], "is_retracted": false, "cited_by_count": 7}, {"id": "https://openalex.example/W2", "doi": "10.5555/real.2", "year": 2024, "title": "Assistants double all output", "venue": "Journal of Stand-ins", "number": 2, "authors": ["B. Sample"], "is_retracted": true, "cited_by_count": 7}, {"id": "https://openalex.example/W3", "doi": null, "year": null, "title": "Bare", "venue": null, "number": 3, "authors": [], "is_retracted": false, "cited_by_count": null}]}');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-6f60-7593-b0fb-0be1d464adce', '01a2c1f6-6f4e-732c-abce-030971cf838f', 1, 'student', '2026-12-29 13:21:22.784108+00', NULL, NULL, NULL, NULL, NULL, NULL, 'I think that assistants shorten our sprints.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-6ff1-7471-8307-9e881c372065', '01a2c1f6-6f4e-732c-abce-030971cf838f', 1, 'tutor', '2026-12-29 13:21:22.929253+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'I see. Does that capture it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7027-751e-8fe9-249d83c45bac', '01a2c1f6-6f4e-732c-abce-030971cf838f', 2, 'student', '2026-12-29 13:21:22.983507+00', NULL, NULL, NULL, NULL, NULL, NULL, 'Please do.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7045-7239-a2d3-da33e3e7d7bc', '01a2c1f6-6f4e-732c-abce-030971cf838f', 2, 'tutor', '2026-12-29 13:21:23.013471+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'I see. Does that capture it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-706a-72c4-87be-69d956ec5ecd', '01a2c1f6-6f4e-732c-abce-030971cf838f', 3, 'student', '2026-12-29 13:21:23.050308+00', NULL, NULL, NULL, NULL, NULL, NULL, 'Please do.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7096-7616-a07c-dc8ccd098dcf', '01a2c1f6-6f4e-732c-abce-030971cf838f', 3, 'tutor', '2026-12-29 13:21:23.094254+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'One study found that teams were faster [1]. Does that fit?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-70cd-723b-86f4-658cd211c8a4', '01a2c1f6-6f4e-732c-abce-030971cf838f', 4, 'student', '2026-12-29 13:21:23.149774+00', NULL, NULL, NULL, NULL, NULL, NULL, 'Please do.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-70ee-70f0-9150-00a4d08cac4e', '01a2c1f6-6f4e-732c-abce-030971cf838f', 4, 'tutor', '2026-12-29 13:21:23.182848+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'I see. Does that capture it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7239-7279-833e-b611cfb6115c', '01a2c1f6-7227-7342-afe9-bdad53fe181a', 1, 'student', '2026-12-29 13:21:23.513462+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7252-7134-bd89-15ab98c16976', '01a2c1f6-7227-7342-afe9-bdad53fe181a', 1, 'tutor', '2026-12-29 13:21:23.538704+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-725b-765f-b74e-8eded386c034', '01a2c1f6-7227-7342-afe9-bdad53fe181a', 2, 'student', '2026-12-29 13:21:23.547251+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7266-710c-bf45-7981b3618743', '01a2c1f6-7227-7342-afe9-bdad53fe181a', 2, 'tutor', '2026-12-29 13:21:23.558376+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-72d4-7552-b53f-fa52896b6bed', '01a2c1f6-72b8-70b6-8b59-456a6602ee95', 1, 'student', '2026-12-29 13:21:23.668774+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-72e3-73ee-9c80-cae163ce2124', '01a2c1f6-72b8-70b6-8b59-456a6602ee95', 1, 'tutor', '2026-12-29 13:21:23.682939+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7309-73a3-9b4b-da35457a31b3', '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', 1, 'student', '2026-12-29 13:21:23.721588+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7315-7703-8f52-940a3f025702', '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', 1, 'tutor', '2026-12-29 13:21:23.733319+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-731d-71a6-818c-23a7247a239b', '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', 2, 'student', '2026-12-29 13:21:23.741324+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7329-737f-bbb9-2e7b67d8ead4', '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', 2, 'tutor', '2026-12-29 13:21:23.753682+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-738a-7339-80fd-9b96ecf626b8', '01a2c1f6-7373-70da-8ee5-bbbe767b6ef2', 1, 'student', '2026-12-29 13:21:23.849889+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7397-70ab-b7a6-f6bd3e957f8c', '01a2c1f6-7373-70da-8ee5-bbbe767b6ef2', 1, 'tutor', '2026-12-29 13:21:23.862927+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-73be-7503-bb27-19ec7c39b370', '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', 1, 'student', '2026-12-29 13:21:23.902419+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-73c9-77ed-b675-89a3f75cdd8e', '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', 1, 'tutor', '2026-12-29 13:21:23.913287+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7404-7472-aef3-2bcb719055c8', '01a2c1f6-73f3-7114-8aaa-1d93243add2f', 1, 'student', '2026-12-29 13:21:23.972557+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-740f-720f-8c1b-f8d869641905', '01a2c1f6-73f3-7114-8aaa-1d93243add2f', 1, 'tutor', '2026-12-29 13:21:23.983+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7443-7081-9a3a-eff9880030a5', '01a2c1f6-7439-7580-bf34-ce62c1def840', 1, 'student', '2026-12-29 13:21:24.034957+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The tilt.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7448-725d-87f2-fcc637632868', '01a2c1f6-7439-7580-bf34-ce62c1def840', 1, 'tutor', '2026-12-29 13:21:24.040558+00', NULL, NULL, NULL, NULL, NULL, NULL, 'What does it change?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7472-770c-a7ee-6140793d174e', '01a2c1f6-7467-753d-a3a0-6b58a855b72a', 1, 'student', '2026-12-29 13:21:24.082399+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The tilt.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7478-71ff-9a6e-f054c65dd496', '01a2c1f6-7467-753d-a3a0-6b58a855b72a', 1, 'tutor', '2026-12-29 13:21:24.088191+00', NULL, NULL, NULL, NULL, NULL, NULL, 'What does it change?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-74a5-77cc-b824-70b1a04b6a3d', '01a2c1f6-7493-73c8-939c-1973fad4881c', 1, 'student', '2026-12-29 13:21:24.133357+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-74b1-750e-98d4-e8a70f46ca43', '01a2c1f6-7493-73c8-939c-1973fad4881c', 1, 'tutor', '2026-12-29 13:21:24.145279+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-74b9-7337-b335-16a0ef1c0222', '01a2c1f6-7493-73c8-939c-1973fad4881c', 2, 'student', '2026-12-29 13:21:24.153653+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-74c6-7385-b43c-a0e152ed9f04', '01a2c1f6-7493-73c8-939c-1973fad4881c', 2, 'tutor', '2026-12-29 13:21:24.166304+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-74df-70ce-9854-cc5e95eaec78', '01a2c1f6-74cd-7792-8564-d6159afd2ffb', 1, 'student', '2026-12-29 13:21:24.191399+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-74ed-7358-806d-65fce8494c8b', '01a2c1f6-74cd-7792-8564-d6159afd2ffb', 1, 'tutor', '2026-12-29 13:21:24.204888+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-74f5-7259-b0aa-c0ef0f8f6769', '01a2c1f6-74cd-7792-8564-d6159afd2ffb', 2, 'student', '2026-12-29 13:21:24.213809+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7501-747a-adb6-999538c1522d', '01a2c1f6-74cd-7792-8564-d6159afd2ffb', 2, 'tutor', '2026-12-29 13:21:24.225018+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-7512-7027-a161-ea51015254ee', '01a2c1f6-7506-750e-8616-eb16fc4f9fa7', 1, 'student', '2026-12-29 13:21:24.242033+00', NULL, NULL, NULL, NULL, NULL, NULL, 'The distance.');
INSERT INTO public.chat_messages VALUES ('01a2c1f6-751d-722d-b733-e60e6a87ce84', '01a2c1f6-7506-750e-8616-eb16fc4f9fa7', 1, 'tutor', '2026-12-29 13:21:24.25365+00', NULL, NULL, NULL, NULL, NULL, '{"model": "stand-in"}', 'You named a cause. What would follow from it?');
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-72f6-759d-ac31-fb23e69b34cd', 'socratic', 'exported', 'en', 2, 0, 2, 0, false, 0, '2026-12-29 13:21:23.704513+00', '2026-12-29 13:21:23.753682+00', '2026-12-29 13:21:23.753682+00', '2026-12-29 13:21:23.776193+00', 'friendly', 'lti:http://platform.invalid#8', '8', 'Student 8', NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', false, NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', true);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-7373-70da-8ee5-bbbe767b6ef2', 'socratic', 'active', 'en', 2, 1, 1, 0, false, 0, '2026-12-29 13:21:23.83248+00', '2026-12-29 13:21:23.862927+00', NULL, NULL, 'friendly', 'lti:http://platform.invalid#8', '8', 'Student 8', NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', false, NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', false);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-73ab-7273-8fec-68cfe1a35e98', 'socratic', 'exported', 'en', 1, 0, 1, 0, false, 0, '2026-12-29 13:21:23.885958+00', '2026-12-29 13:21:23.913287+00', '2026-12-29 13:21:23.913287+00', '2026-12-29 13:21:23.932158+00', 'friendly', 'lti:http://platform.invalid#5', '5', 'Student 5', NULL, '01a2c1f6-71e9-76f4-8e65-35c405b6f21d', 'Tides', '4', NULL, 'Why are there two tides a day?', 'Two bulges', NULL, false, NULL, '01a2c1f6-71e9-76f4-8e65-35c405b6f21d', false);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 'research', 'active', 'en', NULL, NULL, 4, 0, false, 0, '2026-12-29 13:21:22.769883+00', '2026-12-29 13:21:23.182848+00', NULL, NULL, 'friendly', 's-2', '12', 'Student 12', NULL, 'c-1', 'Seasons', '4', NULL, NULL, NULL, NULL, false, NULL, NULL, false);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-73f3-7114-8aaa-1d93243add2f', 'socratic', 'active', 'en', 2, 1, 1, 0, false, 0, '2026-12-29 13:21:23.957046+00', '2026-12-29 13:21:23.983+00', NULL, NULL, 'friendly', 'lti:http://platform.invalid#9', '9', 'Student 9', NULL, '01a2c1f6-71f9-70e1-a5a1-b69283dfe162', 'Seasons', '9', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', false, NULL, '01a2c1f6-71f9-70e1-a5a1-b69283dfe162', false);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-7227-7342-afe9-bdad53fe181a', 'socratic', 'exported', 'en', 2, 0, 2, 0, false, 0, '2026-12-29 13:21:23.497796+00', '2026-12-29 13:21:23.558376+00', '2026-12-29 13:21:23.558376+00', '2026-12-29 13:21:23.607772+00', 'friendly', 'lti:http://platform.invalid#5', '5', 'Student 5', NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', false, NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', false);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-72b8-70b6-8b59-456a6602ee95', 'socratic', 'active', 'en', 2, 1, 1, 0, false, 0, '2026-12-29 13:21:23.644113+00', '2026-12-29 13:21:23.682939+00', NULL, NULL, 'friendly', 'lti:http://platform.invalid#7', '7', 'Student 7', NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', false, NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', false);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-7439-7580-bf34-ce62c1def840', 'socratic', 'export_failed', 'en', 1, 0, 1, 0, false, 1, '2026-12-29 13:21:24.026759+00', '2026-12-29 13:21:24.040558+00', '2026-12-29 13:21:24.040558+00', NULL, 'friendly', 's-3', '1', 'Student 1', NULL, 'c-1', 'Seasons', '4', NULL, 'Why is summer warm?', 'Axial tilt', NULL, false, NULL, NULL, false);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-7467-753d-a3a0-6b58a855b72a', 'socratic', 'completed', 'en', 1, 0, 1, 0, false, 0, '2026-12-29 13:21:24.073745+00', '2026-12-29 13:21:24.088191+00', '2026-12-29 13:21:24.088191+00', NULL, 'friendly', 's-4', '11', 'Student 11', NULL, 'c-1', 'Seasons', '4', NULL, 'Why is summer warm?', 'Axial tilt', NULL, false, NULL, NULL, false);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-7493-73c8-939c-1973fad4881c', 'socratic', 'completed', 'en', 2, 0, 2, 0, false, 0, '2026-12-29 13:21:24.117348+00', '2026-12-29 13:21:24.166304+00', '2026-12-29 13:21:24.166304+00', NULL, 'friendly', 'lti:http://platform.invalid#6', '6', 'Student 6', NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', false, NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', false);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-74cd-7792-8564-d6159afd2ffb', 'socratic', 'completed', 'en', 2, 0, 2, 0, false, 0, '2026-12-29 13:21:24.174972+00', '2026-12-29 13:21:24.225018+00', '2026-12-29 13:21:24.225018+00', NULL, 'friendly', 'lti:http://platform.invalid#3', '3', 'Teacher 3', NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', 'Seasons', '4', NULL, 'Why is winter cold?', 'Axial tilt', 'The Earth leans.', true, NULL, '01a2c1f6-71ad-7055-ba92-b87ede7a529f', false);
INSERT INTO public.chat_sessions VALUES ('01a2c1f6-7506-750e-8616-eb16fc4f9fa7', 'socratic', 'active', 'en', 3, 2, 1, 0, false, 0, '2026-12-29 13:21:24.232045+00', '2026-12-29 13:21:24.25365+00', NULL, NULL, 'friendly', 's-1', '10', 'Student 10', NULL, 'c-1', 'Seasons', '4', NULL, 'Why is summer warm?', 'Axial tilt', NULL, false, NULL, NULL, false);
INSERT INTO public.erasures OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-29 13:21:24.316837+00', '076d3a8fc7277c9ca3aae3272d64f4a4ab0a8bcb5cf1697a77a938c6e4004d00', 1, 2);
INSERT INTO public.export_attempts VALUES ('delivered', '2026-12-29 13:21:23.601176+00', 'moodle', 1);
INSERT INTO public.export_attempts VALUES ('delivered', '2026-12-29 13:21:23.607772+00', 'lti_score', 1);
INSERT INTO public.export_attempts VALUES ('delivered', '2026-12-29 13:21:23.770609+00', 'lti_score', 1);
INSERT INTO public.export_attempts VALUES ('delivered', '2026-12-29 13:21:23.776193+00', 'moodle', 1);
INSERT INTO public.export_attempts VALUES ('delivered', '2026-12-29 13:21:23.932158+00', 'moodle', 1);
INSERT INTO public.export_attempts VALUES ('delivered', '2026-12-29 13:21:24.016625+00', 'moodle', 1);
INSERT INTO public.export_attempts VALUES ('given_up', '2026-12-29 13:21:24.052168+00', 'moodle', 1);
INSERT INTO public.export_destinations VALUES ('moodle', true, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.export_destinations VALUES ('lti_score', true, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.export_queue VALUES ('01a2c1f6-7266-710c-bf45-7982c067b64a', '01a2c1f6-7227-7342-afe9-bdad53fe181a', 'moodle', 'delivered', 0, 1, NULL, NULL, NULL, '2026-12-29 13:21:23.558376+00', '2026-12-29 13:21:23.558376+00', NULL, '{"note_id": 1}', NULL);
INSERT INTO public.export_queue VALUES ('01a2c1f6-7266-710c-bf45-7983b255d58a', '01a2c1f6-7227-7342-afe9-bdad53fe181a', 'lti_score', 'delivered', 0, 1, NULL, NULL, NULL, '2026-12-29 13:21:23.558376+00', '2026-12-29 13:21:23.558376+00', NULL, '{"score": 100, "superseded": false}', NULL);
INSERT INTO public.export_queue VALUES ('01a2c1f6-7329-737f-bbb9-2e7df8761e92', '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', 'lti_score', 'delivered', 0, 1, NULL, NULL, NULL, '2026-12-29 13:21:23.753682+00', '2026-12-29 13:21:23.753682+00', NULL, '{"score": 100, "superseded": false}', NULL);
INSERT INTO public.export_queue VALUES ('01a2c1f6-7329-737f-bbb9-2e7c29839664', '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', 'moodle', 'delivered', 0, 1, NULL, NULL, NULL, '2026-12-29 13:21:23.753682+00', '2026-12-29 13:21:23.753682+00', NULL, '{"note_id": 2}', NULL);
INSERT INTO public.export_queue VALUES ('01a2c1f6-73c9-77ed-b675-89a433512bb0', '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', 'moodle', 'delivered', 0, 1, NULL, NULL, NULL, '2026-12-29 13:21:23.913287+00', '2026-12-29 13:21:23.913287+00', NULL, '{"note_id": 3}', NULL);
INSERT INTO public.export_queue VALUES ('01a2c1f6-7448-725d-87f2-fcc738f35590', '01a2c1f6-7439-7580-bf34-ce62c1def840', 'moodle', 'dead', 1, 1, NULL, NULL, NULL, '2026-12-29 13:21:24.040558+00', '2026-12-29 13:21:24.040558+00', '{"code": "MOODLE_INVALID_PAYLOAD", "phrase": {"id": "moodle-not-enrolled", "args": {"user": "1", "course": "4"}}}', NULL, '{"mode": "socratic", "chapter": {"id": "c-1", "title": "Seasons", "course_id": "4"}, "metrics": {"flags_triggered": [], "total_words_tutor": 4, "avg_ai_probability": null, "total_words_student": 2, "avg_response_time_seconds": 0.008198}, "student": {"id": "s-3", "name": "Student 1", "email": null, "external_id": "1"}, "question": {"id": null, "text": "Why is summer warm?"}, "session_id": "01a2c1f6-7439-7580-bf34-ce62c1def840", "conversation": [{"turn": 1, "tutor_response": {"content": "What does it change?", "timestamp": "2026-12-29T13:21:24.040558Z"}, "student_message": {"flags": [], "content": "The tilt.", "timestamp": "2026-12-29T13:21:24.034957Z", "ai_verdict": null, "ai_probability": null}}], "session_info": {"started_at": "2026-12-29T13:21:24.026759Z", "completed_at": "2026-12-29T13:21:24.040558Z", "duration_seconds": 0, "total_interactions": 1}}');
INSERT INTO public.export_queue VALUES ('01a2c1f6-7478-71ff-9a6e-f055576cc17e', '01a2c1f6-7467-753d-a3a0-6b58a855b72a', 'moodle', 'cancelled', 0, 0, NULL, NULL, NULL, '2026-12-29 13:21:24.088191+00', '2026-12-29 13:21:24.088191+00', NULL, NULL, NULL);
INSERT INTO public.export_queue VALUES ('01a2c1f6-74c6-7385-b43c-a0e280e735fd', '01a2c1f6-7493-73c8-939c-1973fad4881c', 'moodle', 'pending', 0, 0, '2026-12-29 13:21:24.166304+00', NULL, NULL, '2026-12-29 13:21:24.166304+00', '2026-12-29 13:21:24.166304+00', NULL, NULL, NULL);
INSERT INTO public.export_queue VALUES ('01a2c1f6-74c6-7385-b43c-a0e3bb9a3742', '01a2c1f6-7493-73c8-939c-1973fad4881c', 'lti_score', 'pending', 0, 0, '2026-12-29 13:21:24.166304+00', NULL, NULL, '2026-12-29 13:21:24.166304+00', '2026-12-29 13:21:24.166304+00', NULL, NULL, NULL);
INSERT INTO public.lti_activities VALUES ('01a2c1f6-71e9-76f4-8e65-35c405b6f21d', 'http://platform.invalid', '4', '1', 'tutorclient', 'Course 4', 'Tides', NULL, NULL, '01a2c1f6-71ce-7423-88c4-2792c6282ae2', 'lti:http://platform.invalid#3', '{"mode": "socratic", "persona": "friendly", "question": "Why are there two tides a day?", "is_scored": false, "max_turns": 1, "chapter_text": null, "expected_answer": "Two bulges"}', false, false);
INSERT INTO public.lti_activities VALUES ('01a2c1f6-71f9-70e1-a5a1-b69283dfe162', 'http://platform.invalid', '9', '2', 'tutorclient', 'Course 9', 'Seasons', NULL, 'http://platform.invalid/mod/lti/services.php/lineitems/2/lineitem?type_id=1', '01a2c1f6-7191-767b-bf88-7ccfd9c7c5cd', 'lti:http://platform.invalid#3', '{"mode": "socratic", "persona": "friendly", "question": "Why is winter cold?", "is_scored": true, "max_turns": 2, "chapter_text": "The Earth leans.", "expected_answer": "Axial tilt"}', true, true);
INSERT INTO public.lti_activities VALUES ('01a2c1f6-71ad-7055-ba92-b87ede7a529f', 'http://platform.invalid', '4', '0', 'tutorclient', 'Course 4', 'Seasons', NULL, 'http://platform.invalid/mod/lti/services.php/lineitems/0/lineitem?type_id=1', '01a2c1f6-7191-767b-bf88-7ccfd9c7c5cd', 'lti:http://platform.invalid#3', '{"mode": "socratic", "persona": "friendly", "question": "Why is winter cold?", "is_scored": true, "max_turns": 2, "chapter_text": "The Earth leans.", "expected_answer": "Axial tilt"}', true, false);
INSERT INTO public.lti_drafts VALUES ('01a2c1f6-7191-767b-bf88-7ccfd9c7c5cd', 'http://platform.invalid', '4', 'lti:http://platform.invalid#3', '{"mode": "socratic", "persona": "friendly", "question": "Why is summer warm?", "is_scored": true, "max_turns": 2, "chapter_text": null, "expected_answer": "Axial tilt"}');
INSERT INTO public.lti_drafts VALUES ('01a2c1f6-71ce-7423-88c4-2792c6282ae2', 'http://platform.invalid', '4', 'lti:http://platform.invalid#3', '{"mode": "socratic", "persona": "friendly", "question": "Why are there two tides a day?", "is_scored": false, "max_turns": 1, "chapter_text": null, "expected_answer": "Two bulges"}');
INSERT INTO public.lti_drafts VALUES ('01a2c1f6-720e-7509-99e0-401ed10d7bde', 'http://platform.invalid', '4', 'lti:http://platform.invalid#3', '{"mode": "socratic", "persona": "friendly", "question": "Why is there no eclipse each month?", "is_scored": true, "max_turns": 1, "chapter_text": null, "expected_answer": "The orbit is tilted"}');
INSERT INTO public.lti_platforms VALUES ('http://platform.invalid', 'tutorclient', '["1"]', 'http://platform.invalid/mod/lti/auth.php', 'http://platform.invalid/mod/lti/token.php', 'http://platform.invalid/mod/lti/certs.php', '2026-12-29 13:21:22.704147+00');
INSERT INTO public.lti_tickets VALUES ('CMIgXNI5-vr54rV63KqNC6yqxqgBTIQQfly-Xh5jLbc', NULL, NULL, '2026-12-30 13:21:23.338689+00');
INSERT INTO public.lti_tickets VALUES ('u1tnRJYrPnhRQoNye3PKMIUk_XoCy6_I8ZhdSVKxDlg', 'lti:http://platform.invalid#3', '{"task": {"add": {"data": "opaque", "client_id": "tutorclient", "return_url": "http://platform.invalid/mod/lti/contentitem_return.php", "takes_scores": true, "deployment_id": "1"}}, "issuer": "http://platform.invalid", "locale": "en", "teacher": {"id": "lti:http://platform.invalid#3", "name": "Teacher 3", "email": null, "user_id": "3"}, "course_id": "4"}', '2026-12-30 01:21:23.341007+00');
INSERT INTO public.lti_tickets VALUES ('Vw1MGE52VmamDprLL9rnObWPkrFetU8GNS_iKM1ePbw', NULL, NULL, '2026-12-30 13:21:23.371517+00');
INSERT INTO public.lti_tickets VALUES ('kkjEEV848aAnGc-8EUXWdhDTvGO8L_us3ipQYYrTy2c', 'lti:http://platform.invalid#3', '{"task": {"teach": "01a2c1f6-71ad-7055-ba92-b87ede7a529f"}, "issuer": "http://platform.invalid", "locale": "en", "teacher": {"id": "lti:http://platform.invalid#3", "name": "Teacher 3", "email": null, "user_id": "3"}, "course_id": "4"}', '2026-12-30 01:21:23.380031+00');
INSERT INTO public.lti_tickets VALUES ('Mh9hwcTf9-FzVc93-xM-Z4QSl3dKkXgQFtqp10ARE44', NULL, NULL, '2026-12-30 13:21:23.400173+00');
INSERT INTO public.lti_tickets VALUES ('0T5QLFYbBr9lWvcv9ZTeoKN58HBitKUG2a0L9BfPXbo', 'lti:http://platform.invalid#3', '{"task": {"add": {"data": "opaque", "client_id": "tutorclient", "return_url": "http://platform.invalid/mod/lti/contentitem_return.php", "takes_scores": true, "deployment_id": "1"}}, "issuer": "http://platform.invalid", "locale": "en", "teacher": {"id": "lti:http://platform.invalid#3", "name": "Teacher 3", "email": null, "user_id": "3"}, "course_id": "4"}', '2026-12-30 01:21:23.401842+00');
INSERT INTO public.lti_tickets VALUES ('hrkYq4H8IHTMt2LENoDNxtkfYRIv5Ob96Q8Efv6B9_c', NULL, NULL, '2026-12-30 13:21:23.431815+00');
INSERT INTO public.lti_tickets VALUES ('hjisEftn-ENGurYl-XTbX_Qp6dpfOzd2plvalNwQXLg', 'lti:http://platform.invalid#3', '{"task": {"teach": "01a2c1f6-71e9-76f4-8e65-35c405b6f21d"}, "issuer": "http://platform.invalid", "locale": "en", "teacher": {"id": "lti:http://platform.invalid#3", "name": "Teacher 3", "email": null, "user_id": "3"}, "course_id": "4"}', '2026-12-30 01:21:23.437305+00');
INSERT INTO public.lti_tickets VALUES ('H_BI0ijWZcnuKMY5-t1Egb65JdnkXLcMdHj2zBFzL9g', NULL, NULL, '2026-12-30 13:21:23.447575+00');
INSERT INTO public.lti_tickets VALUES ('n9VHrr67moiTB26bvHJKv4yTX5_sWohjk79oO7U1evo', 'lti:http://platform.invalid#2', '{"task": {"teach": "01a2c1f6-71f9-70e1-a5a1-b69283dfe162"}, "issuer": "http://platform.invalid", "locale": "en", "teacher": {"id": "lti:http://platform.invalid#2", "name": "Teacher 2", "email": null, "user_id": "2"}, "course_id": "9"}', '2026-12-30 01:21:23.454104+00');
INSERT INTO public.lti_tickets VALUES ('PaqS4aAdRh_C46p8QlO9Z76O9ZWjhtuWD9iF9BGJpNY', NULL, NULL, '2026-12-30 13:21:23.46508+00');
INSERT INTO public.lti_tickets VALUES ('6PZpeEVnDF7FnQw4w6NnHEwSEUYlnkBNl_wvAus4ijU', 'lti:http://platform.invalid#3', '{"task": {"add": {"data": "opaque", "client_id": "tutorclient", "return_url": "http://platform.invalid/mod/lti/contentitem_return.php", "takes_scores": true, "deployment_id": "1"}}, "issuer": "http://platform.invalid", "locale": "en", "teacher": {"id": "lti:http://platform.invalid#3", "name": "Teacher 3", "email": null, "user_id": "3"}, "course_id": "4"}', '2026-12-30 01:21:23.466824+00');
INSERT INTO public.lti_tickets VALUES ('20a1Vahy9LMZEjQiOLmDBWdV5856n9jGx1vo_De_auQ', NULL, NULL, '2026-12-30 13:21:23.491158+00');
INSERT INTO public.lti_tickets VALUES ('qdmPOgKQyBbkWOY_y9LC2HVq5qqAZKT6LEEMPVEUeIw', NULL, NULL, '2026-12-30 13:21:23.633393+00');
INSERT INTO public.lti_tickets VALUES ('_jsamSweofbFSJ0JkypXZtuYsy8411kLOiHLybWbIB8', NULL, NULL, '2026-12-30 13:21:23.697001+00');
INSERT INTO public.lti_tickets VALUES ('BUJ_UUz5eGEFtWNsRI_lixcV0x9OP5t3ouhcsOH8CvY', NULL, NULL, '2026-12-30 13:21:23.820059+00');
INSERT INTO public.lti_tickets VALUES ('-2bkl0v9QJrLk-WRi8QDbVZCAarXXgiN_bIb9-0vyjY', NULL, NULL, '2026-12-30 13:21:23.87759+00');
INSERT INTO public.lti_tickets VALUES ('QNKUmv_1XH_gh8d7utSeyA-LGZHeghCz5clTWuXtrBg', NULL, NULL, '2026-12-30 13:21:23.949988+00');
INSERT INTO public.lti_tickets VALUES ('Z5-eh_rlfOPO48pIMq-w2wHmbFWhvdeoXwlAAV4BM-w', NULL, NULL, '2026-12-30 13:21:24.109554+00');
INSERT INTO public.lti_tickets VALUES ('aPnw6FUFP5eCg5o7mQsdmQg52o98Qx0hVogs_Vh5P2U', NULL, NULL, '2026-12-30 13:21:24.355428+00');
INSERT INTO public.lti_tickets VALUES ('MehbPO_o8nnDU1J5ieE5jm6EnG8kbIi-81P9lW1askg', 'lti:http://platform.invalid#3', '{"task": {"teach": "01a2c1f6-71ad-7055-ba92-b87ede7a529f"}, "issuer": "http://platform.invalid", "locale": "en", "teacher": {"id": "lti:http://platform.invalid#3", "name": "Teacher 3", "email": null, "user_id": "3"}, "course_id": "4"}', '2026-12-30 01:21:24.366555+00');
INSERT INTO public.memories OVERRIDING SYSTEM VALUE VALUES (1, '01a2c1f6-6f4e-732c-abce-030971cf838f', 1, 'summary', 0, 'They talk of assistants.', 'they talk of assistants', DEFAULT);
INSERT INTO public.memories OVERRIDING SYSTEM VALUE VALUES (2, '01a2c1f6-6f4e-732c-abce-030971cf838f', 1, 'cognitive_model', 0, 'Assistants help.; I saw it.; Logs show it.; sprint; Where?; Speed is good.', 'assistants help i saw it logs show it sprint where speed is good', DEFAULT);
INSERT INTO public.memories OVERRIDING SYSTEM VALUE VALUES (3, '01a2c1f6-6f4e-732c-abce-030971cf838f', 2, 'summary', 0, 'They talk of assistants.', 'they talk of assistants', DEFAULT);
INSERT INTO public.memories OVERRIDING SYSTEM VALUE VALUES (4, '01a2c1f6-6f4e-732c-abce-030971cf838f', 2, 'cognitive_model', 0, 'Assistants help.; I saw it.; Logs show it.; sprint; Where?; Speed is good.', 'assistants help i saw it logs show it sprint where speed is good', DEFAULT);
INSERT INTO public.memories OVERRIDING SYSTEM VALUE VALUES (5, '01a2c1f6-6f4e-732c-abce-030971cf838f', 3, 'summary', 0, 'They talk of assistants.', 'they talk of assistants', DEFAULT);
INSERT INTO public.memories OVERRIDING SYSTEM VALUE VALUES (6, '01a2c1f6-6f4e-732c-abce-030971cf838f', 3, 'cognitive_model', 0, 'Assistants help.; I saw it.; Logs show it.; sprint; Where?; Speed is good.', 'assistants help i saw it logs show it sprint where speed is good', DEFAULT);
INSERT INTO public.memories OVERRIDING SYSTEM VALUE VALUES (7, '01a2c1f6-6f4e-732c-abce-030971cf838f', 4, 'summary', 0, 'They talk of assistants.', 'they talk of assistants', DEFAULT);
INSERT INTO public.memories OVERRIDING SYSTEM VALUE VALUES (8, '01a2c1f6-6f4e-732c-abce-030971cf838f', 4, 'cognitive_model', 0, 'Assistants help.; I saw it.; Logs show it.; sprint; Where?; Speed is good.', 'assistants help i saw it logs show it sprint where speed is good', DEFAULT);
INSERT INTO public.observations VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 1, '{"claim": "Assistants help.", "insight": {"relevance": "full", "confidence": 0.8, "suggestion": "Ask for the metric."}, "summary": "They talk of assistants.", "concepts": ["sprint"], "solidity": 0.7, "completeness": 0.5, "propositions": [{"text": "I saw it.", "support": "observed", "solidity": 0.4}, {"text": "Logs show it.", "support": "evidenced", "solidity": 1.0}], "contradictions": [], "open_questions": ["Where?"], "unexamined_assumptions": ["Speed is good."]}');
INSERT INTO public.observations VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 2, '{"claim": "Assistants help.", "insight": {"relevance": "full", "confidence": 0.8, "suggestion": "Ask for the metric."}, "summary": "They talk of assistants.", "concepts": ["sprint"], "solidity": 0.7, "completeness": 0.5, "propositions": [{"text": "I saw it.", "support": "observed", "solidity": 0.4}, {"text": "Logs show it.", "support": "evidenced", "solidity": 1.0}], "contradictions": [], "open_questions": ["Where?"], "unexamined_assumptions": ["Speed is good."]}');
INSERT INTO public.observations VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 3, '{"claim": "Assistants help.", "insight": {"relevance": "full", "confidence": 0.8, "suggestion": "Ask for the metric."}, "summary": "They talk of assistants.", "concepts": ["sprint"], "solidity": 0.7, "completeness": 0.5, "propositions": [{"text": "I saw it.", "support": "observed", "solidity": 0.4}, {"text": "Logs show it.", "support": "evidenced", "solidity": 1.0}], "contradictions": [], "open_questions": ["Where?"], "unexamined_assumptions": ["Speed is good."]}');
INSERT INTO public.observations VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 4, '{"claim": "Assistants help.", "insight": {"relevance": "full", "confidence": 0.8, "suggestion": "Ask for the metric."}, "summary": "They talk of assistants.", "concepts": ["sprint"], "solidity": 0.7, "completeness": 0.5, "propositions": [{"text": "I saw it.", "support": "observed", "solidity": 0.4}, {"text": "Logs show it.", "support": "evidenced", "solidity": 1.0}], "contradictions": [], "open_questions": ["Where?"], "unexamined_assumptions": ["Speed is good."]}');
INSERT INTO public.open_alerts VALUES ('export_dead', 'moodle', '2026-12-29 13:21:24.061569+00', '2026-12-29 13:21:24.061569+00');
INSERT INTO public.research_turns VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 1, '{"topic": 1, "answer": {"choice": null, "options": [], "artifact": null, "conflict": null, "backstage": [{"agent": "decision", "duration_ms": 125, "input_tokens": 100, "output_tokens": 20}, {"agent": "communicator", "duration_ms": 8, "input_tokens": 100, "output_tokens": 20}], "next_step": "explore", "reasoning": "An observation.", "agent_call": null, "end_proposed": false, "focal_argument": {"intent": "unclear", "metrics": null, "subject": "LLM assistants and productivity", "population": null, "article_type": null}}, "assumption": null}');
INSERT INTO public.research_turns VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 2, '{"topic": 1, "answer": {"choice": null, "options": [], "artifact": null, "conflict": null, "backstage": [{"agent": "decision", "duration_ms": 6, "input_tokens": 100, "output_tokens": 20}, {"agent": "structurer", "duration_ms": 5, "input_tokens": 100, "output_tokens": 20}, {"agent": "communicator", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "next_step": "call_agent", "reasoning": "An observation.", "agent_call": {"agent": "structurer", "justification": "It is time."}, "end_proposed": false, "focal_argument": {"intent": "unclear", "metrics": null, "subject": "LLM assistants and productivity", "population": null, "article_type": null}}, "assumption": null}');
INSERT INTO public.research_turns VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 3, '{"topic": 1, "answer": {"choice": null, "options": [], "artifact": null, "conflict": null, "backstage": [{"agent": "decision", "duration_ms": 5, "input_tokens": 100, "output_tokens": 20}, {"agent": "researcher", "duration_ms": 15, "input_tokens": 200, "output_tokens": 40}, {"agent": "communicator", "duration_ms": 4, "input_tokens": 100, "output_tokens": 20}], "next_step": "call_agent", "reasoning": "An observation.", "agent_call": {"agent": "researcher", "justification": "It is time."}, "end_proposed": false, "focal_argument": {"intent": "unclear", "metrics": null, "subject": "LLM assistants and productivity", "population": null, "article_type": null}}, "assumption": null}');
INSERT INTO public.research_turns VALUES ('01a2c1f6-6f4e-732c-abce-030971cf838f', 4, '{"topic": 1, "answer": {"choice": null, "options": [], "artifact": null, "conflict": null, "backstage": [{"agent": "decision", "duration_ms": 7, "input_tokens": 100, "output_tokens": 20}, {"agent": "writer", "duration_ms": 10, "input_tokens": 100, "output_tokens": 20}, {"agent": "communicator", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "next_step": "call_agent", "reasoning": "An observation.", "agent_call": {"agent": "writer", "justification": "It is time."}, "end_proposed": false, "focal_argument": {"intent": "unclear", "metrics": null, "subject": "LLM assistants and productivity", "population": null, "article_type": null}}, "assumption": null}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (1, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:22.769883+00', 'session_created', 'admin:settings', '{"mode": "research", "max_turns": null}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (2, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:22.784108+00', 'message_saved', 'admin:settings', '{"role": "student", "message_id": "01a2c1f6-6f60-7593-b0fb-0be1d464adce", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (3, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:22.929253+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-6ff1-7471-8307-9e881c372065", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (4, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:22.929253+00', 'turn_answered', 'system', '{"backstage": [{"agent": "decision", "duration_ms": 125, "input_tokens": 100, "output_tokens": 20}, {"agent": "communicator", "duration_ms": 8, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (5, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:22.929253+00', 'decision_made', 'system', '{"agent": null, "choice": null, "options": [], "next_step": "explore", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (6, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:22.948186+00', 'turn_observed', 'system', '{"backstage": [{"agent": "observer", "duration_ms": 7, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (7, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:22.983507+00', 'message_saved', 'admin:settings', '{"role": "student", "message_id": "01a2c1f6-7027-751e-8fe9-249d83c45bac", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (8, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.013471+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-7045-7239-a2d3-da33e3e7d7bc", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (9, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.013471+00', 'turn_answered', 'system', '{"backstage": [{"agent": "decision", "duration_ms": 6, "input_tokens": 100, "output_tokens": 20}, {"agent": "structurer", "duration_ms": 5, "input_tokens": 100, "output_tokens": 20}, {"agent": "communicator", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (10, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.013471+00', 'decision_made', 'system', '{"agent": "structurer", "choice": null, "options": [], "next_step": "call_agent", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (11, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.013471+00', 'artifact_added', 'system', '{"kind": "question", "version": 1, "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (12, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.03069+00', 'turn_observed', 'system', '{"backstage": [{"agent": "observer", "duration_ms": 6, "input_tokens": 100, "output_tokens": 20}], "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (13, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.050308+00', 'message_saved', 'admin:settings', '{"role": "student", "message_id": "01a2c1f6-706a-72c4-87be-69d956ec5ecd", "turn_number": 3}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (14, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.094254+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-7096-7616-a07c-dc8ccd098dcf", "turn_number": 3}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (15, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.094254+00', 'turn_answered', 'system', '{"backstage": [{"agent": "decision", "duration_ms": 5, "input_tokens": 100, "output_tokens": 20}, {"agent": "researcher", "duration_ms": 15, "input_tokens": 200, "output_tokens": 40}, {"agent": "communicator", "duration_ms": 4, "input_tokens": 100, "output_tokens": 20}], "turn_number": 3}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (16, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.094254+00', 'decision_made', 'system', '{"agent": "researcher", "choice": null, "options": [], "next_step": "call_agent", "turn_number": 3}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (17, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.094254+00', 'artifact_added', 'system', '{"kind": "literature", "version": 1, "turn_number": 3}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (18, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.115705+00', 'turn_observed', 'system', '{"backstage": [{"agent": "observer", "duration_ms": 6, "input_tokens": 100, "output_tokens": 20}], "turn_number": 3}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (19, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.149774+00', 'message_saved', 'admin:settings', '{"role": "student", "message_id": "01a2c1f6-70cd-723b-86f4-658cd211c8a4", "turn_number": 4}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (20, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.182848+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-70ee-70f0-9150-00a4d08cac4e", "turn_number": 4}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (21, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.182848+00', 'turn_answered', 'system', '{"backstage": [{"agent": "decision", "duration_ms": 7, "input_tokens": 100, "output_tokens": 20}, {"agent": "writer", "duration_ms": 10, "input_tokens": 100, "output_tokens": 20}, {"agent": "communicator", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 4}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (22, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.182848+00', 'decision_made', 'system', '{"agent": "writer", "choice": null, "options": [], "next_step": "call_agent", "turn_number": 4}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (23, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.182848+00', 'artifact_added', 'system', '{"kind": "article", "version": 1, "turn_number": 4}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (24, '01a2c1f6-6f4e-732c-abce-030971cf838f', '2026-12-29 13:21:23.197956+00', 'turn_observed', 'system', '{"backstage": [{"agent": "observer", "duration_ms": 5, "input_tokens": 100, "output_tokens": 20}], "turn_number": 4}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (25, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.497796+00', 'session_created', 'launch', '{"mode": "socratic", "max_turns": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (26, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.513462+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-7239-7279-833e-b611cfb6115c", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (27, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.538704+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-7252-7134-bd89-15ab98c16976", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (28, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.538704+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 4, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (29, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.547251+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-725b-765f-b74e-8eded386c034", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (30, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.558376+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-7266-710c-bf45-7981b3618743", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (31, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.558376+00', 'status_changed', 'system', '{"to": "completed", "from": "active", "reason": "last_turn"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (32, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.558376+00', 'export_queued', 'system', '{"due_at": "2026-12-29T13:21:23.558376Z", "destination": "moodle"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (33, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.558376+00', 'export_queued', 'system', '{"due_at": "2026-12-29T13:21:23.558376Z", "destination": "lti_score"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (34, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.558376+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (35, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.601176+00', 'export_delivered', 'system', '{"receipt": {"note_id": 1}, "recipient": {"site": "http://platform.invalid/", "user": "5", "course_id": "4", "user_field": "id"}, "destination": "moodle"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (55, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.804216+00', 'session_set_aside', 'teacher:3', '{}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (36, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.607772+00', 'export_delivered', 'system', '{"receipt": {"score": 100, "superseded": false}, "recipient": {"site": "http://platform.invalid", "user": "5", "course_id": "4"}, "destination": "lti_score"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (37, '01a2c1f6-7227-7342-afe9-bdad53fe181a', '2026-12-29 13:21:23.607772+00', 'status_changed', 'system', '{"to": "exported", "from": "completed", "reason": "delivered"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (38, '01a2c1f6-72b8-70b6-8b59-456a6602ee95', '2026-12-29 13:21:23.644113+00', 'session_created', 'launch', '{"mode": "socratic", "max_turns": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (39, '01a2c1f6-72b8-70b6-8b59-456a6602ee95', '2026-12-29 13:21:23.668774+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-72d4-7552-b53f-fa52896b6bed", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (40, '01a2c1f6-72b8-70b6-8b59-456a6602ee95', '2026-12-29 13:21:23.682939+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-72e3-73ee-9c80-cae163ce2124", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (41, '01a2c1f6-72b8-70b6-8b59-456a6602ee95', '2026-12-29 13:21:23.682939+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 4, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (42, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.704513+00', 'session_created', 'launch', '{"mode": "socratic", "max_turns": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (43, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.721588+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-7309-73a3-9b4b-da35457a31b3", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (44, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.733319+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-7315-7703-8f52-940a3f025702", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (45, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.733319+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (46, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.741324+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-731d-71a6-818c-23a7247a239b", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (47, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.753682+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-7329-737f-bbb9-2e7b67d8ead4", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (48, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.753682+00', 'status_changed', 'system', '{"to": "completed", "from": "active", "reason": "last_turn"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (49, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.753682+00', 'export_queued', 'system', '{"due_at": "2026-12-29T13:21:23.753682Z", "destination": "moodle"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (50, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.753682+00', 'export_queued', 'system', '{"due_at": "2026-12-29T13:21:23.753682Z", "destination": "lti_score"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (51, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.753682+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (52, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.770609+00', 'export_delivered', 'system', '{"receipt": {"score": 100, "superseded": false}, "recipient": {"site": "http://platform.invalid", "user": "8", "course_id": "4"}, "destination": "lti_score"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (53, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.776193+00', 'export_delivered', 'system', '{"receipt": {"note_id": 2}, "recipient": {"site": "http://platform.invalid/", "user": "8", "course_id": "4", "user_field": "id"}, "destination": "moodle"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (54, '01a2c1f6-72f6-759d-ac31-fb23e69b34cd', '2026-12-29 13:21:23.776193+00', 'status_changed', 'system', '{"to": "exported", "from": "completed", "reason": "delivered"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (56, '01a2c1f6-7373-70da-8ee5-bbbe767b6ef2', '2026-12-29 13:21:23.83248+00', 'session_created', 'launch', '{"mode": "socratic", "max_turns": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (57, '01a2c1f6-7373-70da-8ee5-bbbe767b6ef2', '2026-12-29 13:21:23.849889+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-738a-7339-80fd-9b96ecf626b8", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (58, '01a2c1f6-7373-70da-8ee5-bbbe767b6ef2', '2026-12-29 13:21:23.862927+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-7397-70ab-b7a6-f6bd3e957f8c", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (59, '01a2c1f6-7373-70da-8ee5-bbbe767b6ef2', '2026-12-29 13:21:23.862927+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (60, '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', '2026-12-29 13:21:23.885958+00', 'session_created', 'launch', '{"mode": "socratic", "max_turns": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (61, '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', '2026-12-29 13:21:23.902419+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-73be-7503-bb27-19ec7c39b370", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (62, '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', '2026-12-29 13:21:23.913287+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-73c9-77ed-b675-89a3f75cdd8e", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (63, '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', '2026-12-29 13:21:23.913287+00', 'status_changed', 'system', '{"to": "completed", "from": "active", "reason": "last_turn"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (64, '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', '2026-12-29 13:21:23.913287+00', 'export_queued', 'system', '{"due_at": "2026-12-29T13:21:23.913287Z", "destination": "moodle"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (65, '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', '2026-12-29 13:21:23.913287+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (66, '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', '2026-12-29 13:21:23.932158+00', 'export_delivered', 'system', '{"receipt": {"note_id": 3}, "recipient": {"site": "http://platform.invalid/", "user": "5", "course_id": "4", "user_field": "id"}, "destination": "moodle"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (67, '01a2c1f6-73ab-7273-8fec-68cfe1a35e98', '2026-12-29 13:21:23.932158+00', 'status_changed', 'system', '{"to": "exported", "from": "completed", "reason": "delivered"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (68, '01a2c1f6-73f3-7114-8aaa-1d93243add2f', '2026-12-29 13:21:23.957046+00', 'session_created', 'launch', '{"mode": "socratic", "max_turns": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (69, '01a2c1f6-73f3-7114-8aaa-1d93243add2f', '2026-12-29 13:21:23.972557+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-7404-7472-aef3-2bcb719055c8", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (70, '01a2c1f6-73f3-7114-8aaa-1d93243add2f', '2026-12-29 13:21:23.983+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-740f-720f-8c1b-f8d869641905", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (71, '01a2c1f6-73f3-7114-8aaa-1d93243add2f', '2026-12-29 13:21:23.983+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (79, '01a2c1f6-7439-7580-bf34-ce62c1def840', '2026-12-29 13:21:24.026759+00', 'session_created', 'admin:settings', '{"mode": "socratic", "max_turns": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (80, '01a2c1f6-7439-7580-bf34-ce62c1def840', '2026-12-29 13:21:24.034957+00', 'message_saved', 'admin:settings', '{"role": "student", "message_id": "01a2c1f6-7443-7081-9a3a-eff9880030a5", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (81, '01a2c1f6-7439-7580-bf34-ce62c1def840', '2026-12-29 13:21:24.040558+00', 'message_saved', 'admin:settings', '{"role": "tutor", "message_id": "01a2c1f6-7448-725d-87f2-fcc637632868", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (82, '01a2c1f6-7439-7580-bf34-ce62c1def840', '2026-12-29 13:21:24.040558+00', 'status_changed', 'admin:settings', '{"to": "completed", "from": "active", "reason": "last_turn"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (83, '01a2c1f6-7439-7580-bf34-ce62c1def840', '2026-12-29 13:21:24.040558+00', 'export_queued', 'admin:settings', '{"due_at": "2026-12-29T13:21:24.040558Z", "destination": "moodle"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (84, '01a2c1f6-7439-7580-bf34-ce62c1def840', '2026-12-29 13:21:24.052168+00', 'export_failed', 'system', '{"error": {"code": "MOODLE_INVALID_PAYLOAD", "phrase": {"id": "moodle-not-enrolled", "args": {"user": "1", "course": "4"}}}, "recipient": {"site": "http://platform.invalid/", "user": "1", "course_id": "4", "user_field": "id"}, "destination": "moodle", "retry_count": 1, "next_retry_at": null}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (85, '01a2c1f6-7439-7580-bf34-ce62c1def840', '2026-12-29 13:21:24.052168+00', 'status_changed', 'system', '{"to": "export_failed", "from": "completed", "reason": "attempt_failed"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (86, '01a2c1f6-7467-753d-a3a0-6b58a855b72a', '2026-12-29 13:21:24.073745+00', 'session_created', 'admin:settings', '{"mode": "socratic", "max_turns": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (87, '01a2c1f6-7467-753d-a3a0-6b58a855b72a', '2026-12-29 13:21:24.082399+00', 'message_saved', 'admin:settings', '{"role": "student", "message_id": "01a2c1f6-7472-770c-a7ee-6140793d174e", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (88, '01a2c1f6-7467-753d-a3a0-6b58a855b72a', '2026-12-29 13:21:24.088191+00', 'message_saved', 'admin:settings', '{"role": "tutor", "message_id": "01a2c1f6-7478-71ff-9a6e-f054c65dd496", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (89, '01a2c1f6-7467-753d-a3a0-6b58a855b72a', '2026-12-29 13:21:24.088191+00', 'status_changed', 'admin:settings', '{"to": "completed", "from": "active", "reason": "last_turn"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (90, '01a2c1f6-7467-753d-a3a0-6b58a855b72a', '2026-12-29 13:21:24.088191+00', 'export_queued', 'admin:settings', '{"due_at": "2026-12-29T13:21:24.088191Z", "destination": "moodle"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (91, '01a2c1f6-7467-753d-a3a0-6b58a855b72a', '2026-12-29 13:21:24.095506+00', 'export_cancelled', 'admin:settings', '{"destination": "moodle"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (92, '01a2c1f6-7493-73c8-939c-1973fad4881c', '2026-12-29 13:21:24.117348+00', 'session_created', 'launch', '{"mode": "socratic", "max_turns": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (93, '01a2c1f6-7493-73c8-939c-1973fad4881c', '2026-12-29 13:21:24.133357+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-74a5-77cc-b824-70b1a04b6a3d", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (94, '01a2c1f6-7493-73c8-939c-1973fad4881c', '2026-12-29 13:21:24.145279+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-74b1-750e-98d4-e8a70f46ca43", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (95, '01a2c1f6-7493-73c8-939c-1973fad4881c', '2026-12-29 13:21:24.145279+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (96, '01a2c1f6-7493-73c8-939c-1973fad4881c', '2026-12-29 13:21:24.153653+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-74b9-7337-b335-16a0ef1c0222", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (97, '01a2c1f6-7493-73c8-939c-1973fad4881c', '2026-12-29 13:21:24.166304+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-74c6-7385-b43c-a0e152ed9f04", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (98, '01a2c1f6-7493-73c8-939c-1973fad4881c', '2026-12-29 13:21:24.166304+00', 'status_changed', 'system', '{"to": "completed", "from": "active", "reason": "last_turn"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (99, '01a2c1f6-7493-73c8-939c-1973fad4881c', '2026-12-29 13:21:24.166304+00', 'export_queued', 'system', '{"due_at": "2026-12-29T13:21:24.166304Z", "destination": "moodle"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (100, '01a2c1f6-7493-73c8-939c-1973fad4881c', '2026-12-29 13:21:24.166304+00', 'export_queued', 'system', '{"due_at": "2026-12-29T13:21:24.166304Z", "destination": "lti_score"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (101, '01a2c1f6-7493-73c8-939c-1973fad4881c', '2026-12-29 13:21:24.166304+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 4, "input_tokens": 100, "output_tokens": 20}], "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (102, '01a2c1f6-74cd-7792-8564-d6159afd2ffb', '2026-12-29 13:21:24.174972+00', 'session_created', 'teacher:3', '{"mode": "socratic", "max_turns": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (103, '01a2c1f6-74cd-7792-8564-d6159afd2ffb', '2026-12-29 13:21:24.191399+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-74df-70ce-9854-cc5e95eaec78", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (104, '01a2c1f6-74cd-7792-8564-d6159afd2ffb', '2026-12-29 13:21:24.204888+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-74ed-7358-806d-65fce8494c8b", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (105, '01a2c1f6-74cd-7792-8564-d6159afd2ffb', '2026-12-29 13:21:24.204888+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 4, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (106, '01a2c1f6-74cd-7792-8564-d6159afd2ffb', '2026-12-29 13:21:24.213809+00', 'message_saved', 'student', '{"role": "student", "message_id": "01a2c1f6-74f5-7259-b0aa-c0ef0f8f6769", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (107, '01a2c1f6-74cd-7792-8564-d6159afd2ffb', '2026-12-29 13:21:24.225018+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-7501-747a-adb6-999538c1522d", "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (108, '01a2c1f6-74cd-7792-8564-d6159afd2ffb', '2026-12-29 13:21:24.225018+00', 'status_changed', 'system', '{"to": "completed", "from": "active", "reason": "last_turn"}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (109, '01a2c1f6-74cd-7792-8564-d6159afd2ffb', '2026-12-29 13:21:24.225018+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 2}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (110, '01a2c1f6-7506-750e-8616-eb16fc4f9fa7', '2026-12-29 13:21:24.232045+00', 'session_created', 'admin:settings', '{"mode": "socratic", "max_turns": 3}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (111, '01a2c1f6-7506-750e-8616-eb16fc4f9fa7', '2026-12-29 13:21:24.242033+00', 'message_saved', 'admin:settings', '{"role": "student", "message_id": "01a2c1f6-7512-7027-a161-ea51015254ee", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (112, '01a2c1f6-7506-750e-8616-eb16fc4f9fa7', '2026-12-29 13:21:24.25365+00', 'message_saved', 'system', '{"role": "tutor", "message_id": "01a2c1f6-751d-722d-b733-e60e6a87ce84", "turn_number": 1}');
INSERT INTO public.session_events OVERRIDING SYSTEM VALUE VALUES (113, '01a2c1f6-7506-750e-8616-eb16fc4f9fa7', '2026-12-29 13:21:24.25365+00', 'turn_answered', 'system', '{"backstage": [{"agent": "tutor", "duration_ms": 3, "input_tokens": 100, "output_tokens": 20}], "turn_number": 1}');
INSERT INTO public.shared_values VALUES ('session_token_key', '2g7MwNrGbq7tGKccSyfEbO-syONY3S5tm6KZXJu6bMw');
INSERT INTO public.tallies VALUES ('sessions', 'ended', 0);
INSERT INTO public.tallies VALUES ('sessions', 'exported', 0);
INSERT INTO public.tallies VALUES ('sessions', 'ended', 1);
INSERT INTO public.tallies VALUES ('moodle', 'delivered', 1);
INSERT INTO public.tallies VALUES ('lti_score', 'delivered', 1);
INSERT INTO public.tallies VALUES ('sessions', 'exported', 1);
INSERT INTO public.tallies VALUES ('sessions', 'ended', 1);
INSERT INTO public.tallies VALUES ('lti_score', 'delivered', 1);
INSERT INTO public.tallies VALUES ('moodle', 'delivered', 1);
INSERT INTO public.tallies VALUES ('sessions', 'exported', 1);
INSERT INTO public.tallies VALUES ('sessions', 'ended', 1);
INSERT INTO public.tallies VALUES ('moodle', 'delivered', 1);
INSERT INTO public.tallies VALUES ('sessions', 'exported', 1);
INSERT INTO public.tallies VALUES ('sessions', 'ended', 1);
INSERT INTO public.tallies VALUES ('moodle', 'delivered', 1);
INSERT INTO public.tallies VALUES ('sessions', 'exported', 1);
INSERT INTO public.tallies VALUES ('sessions', 'ended', 1);
INSERT INTO public.tallies VALUES ('moodle', 'dead', 1);
INSERT INTO public.tallies VALUES ('sessions', 'ended', 1);
INSERT INTO public.tallies VALUES ('moodle', 'cancelled', 1);
INSERT INTO public.tallies VALUES ('sessions', 'ended', 1);
INSERT INTO public.tallies VALUES ('moodle', 'delivered', -1);
INSERT INTO public.tallies VALUES ('sessions', 'ended', -1);
INSERT INTO public.tallies VALUES ('sessions', 'exported', -1);
SELECT pg_catalog.setval('public.alert_notices_id_seq', 1, false);
SELECT pg_catalog.setval('public.erasures_id_seq', 1, true);
SELECT pg_catalog.setval('public.memories_id_seq', 8, true);
SELECT pg_catalog.setval('public.session_events_id_seq', 113, true);
ALTER TABLE ONLY public.__diesel_schema_migrations
    ADD CONSTRAINT __diesel_schema_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.alert_notices
    ADD CONSTRAINT alert_notices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (session_id, turn_number);
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_session_id_kind_version_key UNIQUE (session_id, kind, version);
ALTER TABLE ONLY public.chat_messages
    ADD CONSTRAINT chat_messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_messages
    ADD CONSTRAINT chat_messages_session_id_turn_number_role_key UNIQUE (session_id, turn_number, role);
ALTER TABLE ONLY public.chat_sessions
    ADD CONSTRAINT chat_sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.export_destinations
    ADD CONSTRAINT export_destinations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.export_queue
    ADD CONSTRAINT export_queue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.export_queue
    ADD CONSTRAINT export_queue_session_id_destination_key UNIQUE (session_id, destination);
ALTER TABLE ONLY public.lti_activities
    ADD CONSTRAINT lti_activities_issuer_course_id_link_id_key UNIQUE (issuer, course_id, link_id);
ALTER TABLE ONLY public.lti_activities
    ADD CONSTRAINT lti_activities_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.lti_drafts
    ADD CONSTRAINT lti_drafts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.lti_platforms
    ADD CONSTRAINT lti_platforms_pkey PRIMARY KEY (issuer, client_id);
ALTER TABLE ONLY public.lti_tickets
    ADD CONSTRAINT lti_tickets_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT memories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT memories_session_id_turn_number_kind_part_key UNIQUE (session_id, turn_number, kind, part);
ALTER TABLE ONLY public.observations
    ADD CONSTRAINT observations_pkey PRIMARY KEY (session_id, turn_number);
ALTER TABLE ONLY public.open_alerts
    ADD CONSTRAINT open_alerts_pkey PRIMARY KEY (kind, destination);
ALTER TABLE ONLY public.research_turns
    ADD CONSTRAINT research_turns_pkey PRIMARY KEY (session_id, turn_number);
ALTER TABLE ONLY public.session_events
    ADD CONSTRAINT session_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shared_values
    ADD CONSTRAINT shared_values_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_pkey PRIMARY KEY (hash);
CREATE INDEX chat_sessions_by_activity ON public.chat_sessions USING btree (activity_id) WHERE (activity_id IS NOT NULL);
CREATE INDEX chat_sessions_by_age ON public.chat_sessions USING btree (created_at, id);
CREATE INDEX chat_sessions_by_chapter ON public.chat_sessions USING btree (chapter_id) WHERE (chapter_id IS NOT NULL);
CREATE INDEX chat_sessions_by_course ON public.chat_sessions USING btree (course_id) WHERE (course_id IS NOT NULL);
CREATE INDEX chat_sessions_by_status ON public.chat_sessions USING btree (status, created_at);
CREATE INDEX chat_sessions_by_student ON public.chat_sessions USING btree (student_id);
CREATE INDEX export_attempts_by_time ON public.export_attempts USING btree (result, at);
CREATE INDEX export_queue_by_age ON public.export_queue USING btree (created_at, id);
CREATE INDEX export_queue_by_status ON public.export_queue USING btree (status, created_at);
CREATE INDEX export_queue_due ON public.export_queue USING btree (destination, next_retry_at) WHERE (next_retry_at IS NOT NULL);
CREATE INDEX export_queue_leased ON public.export_queue USING btree (lease_expires_at) WHERE (lease_expires_at IS NOT NULL);
CREATE INDEX lti_activities_by_draft ON public.lti_activities USING btree (draft_id) WHERE (draft_id IS NOT NULL);
CREATE INDEX lti_tickets_by_end ON public.lti_tickets USING btree (expires_at);
CREATE INDEX lti_tickets_by_holder ON public.lti_tickets USING btree (holder) WHERE (holder IS NOT NULL);
CREATE INDEX session_events_by_session ON public.session_events USING btree (session_id, id);
CREATE TRIGGER chat_messages_are_never_edited BEFORE UPDATE OF id, session_id, turn_number, role, created_at, content ON public.chat_messages FOR EACH ROW EXECUTE FUNCTION public.refuse_message_edit();
CREATE TRIGGER exports_are_tallied_as_they_change AFTER UPDATE OF status ON public.export_queue FOR EACH ROW WHEN (((old.status <> new.status) AND (ARRAY[old.status, new.status] && '{delivered,dead,cancelled}'::text[]))) EXECUTE FUNCTION public.tally_export();
CREATE TRIGGER exports_are_tallied_as_they_come AFTER INSERT ON public.export_queue FOR EACH ROW WHEN ((new.status = ANY (ARRAY['delivered'::text, 'dead'::text, 'cancelled'::text]))) EXECUTE FUNCTION public.tally_export();
CREATE TRIGGER exports_are_tallied_as_they_go AFTER DELETE ON public.export_queue FOR EACH ROW EXECUTE FUNCTION public.tally_export();
CREATE TRIGGER sessions_are_tallied_as_they_change AFTER UPDATE OF status ON public.chat_sessions FOR EACH ROW WHEN (((old.status <> new.status) AND (NOT new.is_trial))) EXECUTE FUNCTION public.tally_session();
CREATE TRIGGER sessions_are_tallied_as_they_come AFTER INSERT ON public.chat_sessions FOR EACH ROW WHEN (((new.completed_at IS NOT NULL) AND (NOT new.is_trial))) EXECUTE FUNCTION public.tally_session();
CREATE TRIGGER sessions_are_tallied_as_they_go AFTER DELETE ON public.chat_sessions FOR EACH ROW WHEN ((NOT old.is_trial)) EXECUTE FUNCTION public.tally_session();
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id);
ALTER TABLE ONLY public.chat_messages
    ADD CONSTRAINT chat_messages_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id);
ALTER TABLE ONLY public.chat_sessions
    ADD CONSTRAINT chat_sessions_activity_id_fkey FOREIGN KEY (activity_id) REFERENCES public.lti_activities(id);
ALTER TABLE ONLY public.export_queue
    ADD CONSTRAINT export_queue_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id);
ALTER TABLE ONLY public.lti_activities
    ADD CONSTRAINT lti_activities_draft_id_fkey FOREIGN KEY (draft_id) REFERENCES public.lti_drafts(id);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT memories_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id);
ALTER TABLE ONLY public.observations
    ADD CONSTRAINT observations_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id);
ALTER TABLE ONLY public.research_turns
    ADD CONSTRAINT research_turns_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id);
ALTER TABLE ONLY public.session_events
    ADD CONSTRAINT session_events_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.chat_sessions(id);
